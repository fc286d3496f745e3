import { z } from 'zod';
import { NODE_ACTIONS } from '../../../shared/cluster/commands.ts';
import { commandSchema } from '../../../shared/commands.ts';
import { LAB_CLUSTERS } from '../../../shared/labs/lab.ts';
import { mirrorOptionsShape } from '../../../shared/mirror/mirror.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Located, Measure } from '../measures/measure.ts';
import { isMap } from '../measures/values.ts';
import { leavesOf, reading, type Issue, type Path } from './lenient.ts';
import { duration, measure, name } from './parts.ts';

const PATIENCE_MS = 180_000;

const condition = { if: measure.optional().describe('The action is left out unless this holds.') };
const on = z.enum(LAB_CLUSTERS).optional().describe("The cluster that it goes to. By default, the step's.");
const { sourceAlias: _source, targetAlias: _target, ...mirrorOptions } = mirrorOptionsShape;
const mayFail = z.boolean().default(false).describe('The lab goes on if this fails, or never comes to hold.');

/** The actions that are no commands, by their verbs. */
export const OWN_ACTIONS = {
  wait: z.strictObject({ wait: duration, ...condition }),
  until: z.strictObject({ until: measure, within: duration.default(PATIENCE_MS), mayFail, ...condition }),
  remember: z.strictObject({ remember: z.record(name, measure), ...condition }),
  'mirror.start': z.strictObject({
    'mirror.start': z.preprocess((given) => given ?? {}, z.strictObject(mirrorOptions)),
    on,
    ...condition,
  }),
  'mirror.stop': z.strictObject({ 'mirror.stop': z.null(), on, ...condition }),
  'mirror.crash': z.strictObject({ 'mirror.crash': z.null(), on, ...condition }),
};

/** What may stand beside a command. */
export const commandOptions = z.strictObject({
  background: z.boolean().default(false).describe('The lab goes on without waiting for the command to end.'),
  as: name.optional().describe("Remembers the command's result, with its error or null, under this name."),
  mayFail,
  on,
  ...condition,
});

const COMMAND_TYPES = commandSchema.options.flatMap(({ shape }) => [...shape.type.values]);

export type CommandInstruction = z.output<typeof commandOptions> & {
  /** As it was written, with a Measure for each value that is worked out when it runs. */
  command: Record<string, unknown>;
};
type Instruction = z.output<(typeof OWN_ACTIONS)[keyof typeof OWN_ACTIONS]> | CommandInstruction;

export class Action extends Located {
  readonly instruction: Instruction;

  constructor(instruction: Instruction) {
    super();
    this.instruction = instruction;
  }
}

/** The verb picks the schema. As a union of them all, a mistake would be reported for every verb there is. */
export const action = z
  .unknown()
  .transform((written, context) => {
    const refuse = (issues: Issue[]): never => {
      for (const issue of issues) context.addIssue({ ...issue });
      return z.NEVER;
    };
    return reading(() => new Action(readInstruction(written, refuse)))(written, context);
  })
  .meta({ id: 'action' });

function readInstruction(written: unknown, refuse: (issues: Issue[]) => never): Instruction {
  const fields = typeof written === 'string' ? { [written]: null } : isMap(written) ? written : {};
  const verbs = [...Object.keys(OWN_ACTIONS), ...COMMAND_TYPES];
  const [verb, second] = Object.keys(fields).filter((key) => verbs.includes(key));
  if (second) throw new UserError(`${verb} and ${second} are two actions, so each needs a dash of its own.`);
  if (!verb) {
    const [unknown = ''] = Object.keys(fields);
    const action = NODE_ACTIONS.find(
      (known) => unknown.endsWith(`.${known}`) && /^(broker|node)\./.test(unknown),
    );
    if (action)
      throw new UserError(`In a lab, ${unknown} is written "node.act: { action: ${action}, nodeId: 0 }".`);
    const kin = verbs.filter((known) => known.split('.')[0] === unknown.split('.')[0]);
    throw new UserError(`There is no action "${unknown}". Choose from ${(kin[0] ? kin : verbs).join(', ')}.`);
  }
  if (Object.hasOwn(OWN_ACTIONS, verb)) {
    const own = OWN_ACTIONS[verb as keyof typeof OWN_ACTIONS].safeParse(fields);
    return own.data ?? refuse(leavesOf(own.error.issues));
  }
  const { [verb]: given, ...rest } = fields;
  const options = commandOptions.safeParse(rest);
  if (!options.success) return refuse(leavesOf(options.error.issues));

  const sole = given === null || isMap(given) ? undefined : soleFieldOf(verb);
  const holes: Path[] = [];
  const input = { ...(sole ? { [sole]: given } : (given as object)), type: verb };
  const command = withMeasures(input, [], holes) as Record<string, unknown>;
  const issues = issuesOf(input)
    .filter(({ path }) => !holes.some((hole) => hole.every((key, depth) => path[depth] === key)))
    .map((issue) => ({ ...issue, path: [verb, ...issue.path.slice(sole ? 1 : 0)] }));
  return issues.length > 0 ? refuse(issues) : { ...options.data, command };
}

const issuesOf = (input: unknown): Issue[] => leavesOf(commandSchema.safeParse(input).error?.issues ?? []);

/** The fields that a command cannot do without. Where there is just one, its value may stand alone. */
export const requiredFieldsOf = (type: string): string[] =>
  issuesOf({ type }).map(({ path }) => String(path[0]));

function soleFieldOf(type: string): string {
  const [sole, ...others] = requiredFieldsOf(type);
  if (sole && others.length === 0) return sole;
  throw new UserError(
    sole ? `${type} needs { ${[sole, ...others].join(', ')} }.` : `${type} needs no value.`,
  );
}

/** Text that starts with = is a measure, as in a spreadsheet. */
function withMeasures(value: unknown, path: Path, holes: Path[]): unknown {
  if (Array.isArray(value)) return value.map((item, index) => withMeasures(item, [...path, index], holes));
  if (isMap(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, withMeasures(item, [...path, key], holes)]),
    );
  if (typeof value !== 'string' || !value.startsWith('=')) return value;
  holes.push(path);
  return Measure.parse(value.slice(1));
}
