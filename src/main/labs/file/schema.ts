import { z } from 'zod';
import { SPEEDS, TRANSIT_MS } from '../../../shared/clock.ts';
import { LAB_CLUSTERS, LAB_SCREENS } from '../../../shared/labs/lab.ts';
import { setupShape } from '../../../shared/labs/setup.ts';
import { action } from './actions.ts';
import { headingShape } from './heading.ts';
import { label } from './label.ts';
import { duration, mapOf, measure, name, oneOrMore, text } from './parts.ts';

export const MAX_STEPS = 100;
export const MAX_ACTIONS = 200;
const MAX_PROGRAM_LENGTH = 20_000;

const question = z
  .strictObject({
    ask: text,
    options: z
      .array(z.strictObject({ say: text, when: measure.optional().describe('It is right if this holds.') }))
      .min(2)
      .max(8)
      .optional(),
    number: measure.optional().describe('In place of options: the learner types this number.'),
    explain: text.optional().describe('Shown with the right answer.'),
  })
  .refine(({ options, number }) => !options !== !number, 'A question needs either options or a number.')
  .meta({ id: 'question' });

const step = z.strictObject({
  title: label.optional(),
  say: text.optional().describe('Shown before the step runs.'),
  on: z
    .enum(LAB_CLUSTERS)
    .default('primary')
    .describe('The cluster that is shown, and that its actions go to.'),
  show: z.enum(LAB_SCREENS).optional().describe('The screen that shows the step best.'),
  focus: z.string().max(300).optional().describe('The topic, actor or group to open on that screen.'),
  speed: z.literal(SPEEDS).optional().describe('How fast the step is played, unless the learner chooses.'),
  predict: question.optional().describe('Asked before the step, and settled after it.'),
  do: z.array(action).max(MAX_ACTIONS).default([]),
  check: oneOrMore(measure, 50).default([]).describe('What the text claims, once the step has run.'),
  explain: text.optional().describe('Shown after the step has run.'),
});

const change = z.record(z.string(), z.unknown()).meta({
  id: 'change',
  description:
    'The parts of cluster, topics, producers, consumers and choices that differ. Null removes one.',
});

const code = z.string().max(MAX_PROGRAM_LENGTH);
const program = z.strictObject({
  file: z.string().max(100).optional().describe('Where to save it.'),
  run: z.string().max(1000).optional().describe('What installs the client and runs the file.'),
  starter: code.describe('Its code, in which {{address}} stands for the bootstrap servers.'),
  solution: code.optional().describe('The same, written so that it passes.'),
});

const paths = z.array(z.string().max(500)).max(50).default([]);

export const labSchema = z
  .strictObject({
    ...headingShape,
    intro: text.optional().describe('The set-up, read before anything runs.'),
    latency: duration
      .refine((ms) => ms >= 1 && ms <= 1000, 'The latency lies between 1ms and 1s.')
      .default(TRANSIT_MS)
      .describe('How long every message takes.'),
    ...setupShape,
    standby: z
      .strictObject(setupShape)
      .optional()
      .describe('A second cluster, to mirror to and fail over to.'),
    choices: mapOf(
      name,
      z.strictObject({
        say: label,
        options: mapOf(z.string(), label, 8).refine(
          (map) => Object.keys(map).length > 1,
          'A choice needs two options.',
        ),
        start: z.string().optional().describe('By default, the first option.'),
      }),
      8,
    )
      .default({})
      .describe('What a learner may choose about the steps. Measures read each by its name.'),
    measures: mapOf(
      name,
      z.strictObject({
        say: label.optional(),
        is: measure.optional().describe('Leave it out to label a value that a step remembers.'),
      }),
      30,
    )
      .default({})
      .describe(
        'Measures with names. A label is shown beside a missed goal, and when two runs are compared.',
      ),
    predict: question.optional().describe('Asked before the first step, and settled after the last.'),
    steps: z.array(step).max(MAX_STEPS).default([]),
    explain: text.optional().describe('What happened and why, read after the last step.'),
    questions: z.array(question).max(10).default([]).describe('Asked after the last step.'),
    goals: z
      .array(z.strictObject({ say: label, check: measure }))
      .max(20)
      .default([])
      .describe('What a fix must bring about, after the last step.'),
    open: paths.describe('Parts of the set-up that a fix may change, beyond settings, behaviour and code.'),
    locked: paths.describe('Parts that it may not, such as consumers.billing.workMs.'),
    programs: mapOf(z.string().max(20), program, 6)
      .default({})
      .describe("A challenge's programs for the learner to start from, by language."),
    hints: z.array(text).max(10).default([]),
    solution: z
      .strictObject({
        say: text,
        change: change.default({}),
        others: z.array(change).max(5).default([]).describe('Other fixes, which must pass too.'),
        wrong: z.array(change).max(5).default([]).describe('Tempting fixes, which must fail.'),
      })
      .optional(),
  })
  .superRefine(({ kind, goals, solution, steps, predict, questions, programs, standby }, context) => {
    const refuse = (message: string): void => context.addIssue({ code: 'custom', path: ['kind'], message });
    if (kind === 'incident' && (!solution || goals.length === 0))
      refuse('An incident needs goals and a solution.');
    if (kind === 'tour' && (solution || goals.length > 0))
      refuse('A tour has no goals and no solution. Use checks, or make it an incident.');
    if (kind === 'challenge' && (steps.length < 2 || goals.length === 0))
      refuse('A challenge needs goals, a step that sets the scene, and a step for the program to run in.');
    if (kind === 'challenge' && (predict || questions.length > 0 || steps.some((each) => each.predict)))
      refuse('A challenge runs in real time, so it cannot ask questions.');
    if (kind === 'challenge' && standby) refuse('A challenge has no standby cluster.');
    if (kind !== 'challenge' && Object.keys(programs).length > 0) refuse('Only a challenge has programs.');
  })
  .meta({ title: 'Brokerlab lab' });

export type LabFile = z.output<typeof labSchema>;
export type Step = z.output<typeof step>;
export type Question = z.output<typeof question>;
