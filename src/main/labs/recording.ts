import { Document, isCollection, visit } from 'yaml';
import { commandSchema, type Command } from '../../shared/commands.ts';
import type { Setup } from '../../shared/labs/setup.ts';
import { UserError } from '../../shared/user-error.ts';
import { requiredFieldsOf } from './file/actions.ts';
import { LAB_FORMAT } from './file/heading.ts';
import { readLab } from './file/lab.ts';
import { MAX_ACTIONS, MAX_STEPS } from './file/schema.ts';
import { areEqual, isMap } from './measures/values.ts';
import { withRun, type Deed, type Simulation, type Work } from './simulation.ts';

/** Commands with a longer pause between them go into separate steps. */
const STEP_GAP_MS = 1000;
const LONGEST_FLOW_MAP = 80;

type Written = Record<string, unknown>;

/** Free play is a lab with a cluster and nothing else. */
export const blankLab = (title: string, cluster: Partial<Setup['cluster']>): Written => ({
  format: LAB_FORMAT,
  kind: 'tour',
  title,
  cluster,
});

/** The text of a lab that repeats a learner's commands at their times, and claims the counts that they lead to. */
export function* recordLab(run: Simulation, title: string): Work<string> {
  // One that was refused on the spot did nothing.
  const deeds = run.deeds.filter(({ startMs, ending }) => !ending?.error || ending.atMs > startMs);
  if (deeds.length === 0)
    throw new UserError('There is nothing to save yet. Do something with the cluster first.');
  const steps = stepsOf(deeds, run.clock.nowMs());
  const file = { ...blankLab(title, run.plan.setup.cluster), steps };
  const lab = readLab(toYaml(file));
  const check = yield* withRun(
    lab,
    { setup: lab.setup, seed: run.plan.seed, interventions: [] },
    ({ world, halt }) => {
      if (halt) throw new UserError(`What was done cannot be repeated by a lab. ${halt.message}`);
      const { lost, duplicated, skipped, reordered } = world.state().ledger.verdicts;
      // How many records a fault catches can depend on the seed, but seldom whether it catches any.
      return Object.entries({ lost, duplicated, skipped, reordered }).map(
        ([name, count]) => `${name} ${count > 0 ? '>' : '=='} 0`,
      );
    },
  );
  const explain =
    'The ledger counts {{ lost }} lost, {{ duplicated }} duplicated, {{ skipped }} skipped and {{ reordered }} reordered.';
  return toYaml({ ...file, steps: [...steps, { show: 'ledger', check, explain }] });
}

function stepsOf(deeds: readonly Deed[], endMs: number): { do: unknown[] }[] {
  const steps = [{ do: [] as unknown[] }];
  for (const [index, deed] of deeds.entries()) {
    const { command, startMs, ending } = deed;
    const nextMs = deeds[index + 1]?.startMs ?? endMs;
    const isAwaited = ending !== undefined && ending.atMs <= nextMs;
    const pauseMs = Math.round(nextMs - (isAwaited ? ending.atMs : startMs));
    const options = {
      ...(!isAwaited && { background: true }),
      ...((!ending || ending.error !== undefined) && { mayFail: true }),
    };
    const actions = steps.at(-1)?.do ?? [];
    const parameters = parametersOf(pinned(deed));
    const isBare = parameters === null && Object.keys(options).length === 0;
    actions.push(isBare ? command.type : { [command.type]: parameters, ...options });
    if (pauseMs > 0) actions.push({ wait: pauseMs < 1000 ? `${pauseMs}ms` : `${pauseMs / 1000}s` });
    const isBreak = pauseMs > STEP_GAP_MS && steps.length < MAX_STEPS / 2;
    if (index < deeds.length - 1 && (isBreak || actions.length > MAX_ACTIONS - 2)) steps.push({ do: [] });
  }
  return steps;
}

/** Another seed would place a topic's replicas elsewhere, and the recorded faults would miss them. */
function pinned({ command, ending }: Deed): Command {
  if (command.type !== 'topic.create') return command;
  const replicas = ending?.placement;
  return replicas
    ? { type: command.type, topic: command.topic, replicas, settings: command.settings }
    : command;
}

/** As short as it can be written: without defaults, and with a sole field's value standing alone. */
function parametersOf(command: Command): unknown {
  const short = structuredClone(command);
  const prune = (part: Written): void => {
    for (const [key, value] of Object.entries(part)) {
      Reflect.deleteProperty(part, key);
      if (value === undefined || areEqual(commandSchema.safeParse(short).data, command)) continue;
      part[key] = value;
      if (isMap(value)) prune(value);
    }
  };
  prune(short);
  const { type, ...fields } = quoted(short) as Written & { type: string };
  const [first, second] = Object.entries(fields);
  if (!first) return null;
  return !second && !isMap(first[1]) && areEqual(requiredFieldsOf(type), [first[0]]) ? first[1] : fields;
}

/** Text that starts with = would be read as a measure. */
function quoted(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(quoted);
  if (isMap(value))
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, quoted(part)]));
  return typeof value === 'string' && value.startsWith('=') ? `=${JSON.stringify(value)}` : value;
}

export function toYaml(file: Written): string {
  const document = new Document(file, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, { value }) {
      const json = JSON.stringify(value);
      if (isCollection(value) && json.length < LONGEST_FLOW_MAP && !/\\n|^\[[{"]/.test(json))
        value.flow = true;
    },
  });
  return document.toString({ lineWidth: 0, singleQuote: true });
}
