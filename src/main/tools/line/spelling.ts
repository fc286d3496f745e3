import { parserOf, scriptOf, TOOLS } from './catalog.ts';
import { TerminalError } from './refusal.ts';

interface Flag {
  readonly name: string;
  readonly values: readonly string[];
}

/** A tool with its flags, in today's spelling. */
export interface Call {
  readonly tool: string;
  readonly flags: readonly Flag[];
}

export interface Reading {
  /** Two, where one older command did what takes two tools now. */
  readonly calls: readonly Call[];
  /** The words that today's Kafka spells otherwise, or no longer has. */
  readonly outdated: readonly string[];
}

export const SERVER = '--bootstrap-server';

const flag = (name: string, ...values: string[]): Flag => ({ name, values });

/** What stands before a tool to say where or how it is run. */
const LAUNCHERS = ['sudo', 'sh', 'bash', 'docker', 'docker-compose', 'podman', 'kubectl'];
const REMOVED_TOOLS = new Map<string, Call>([
  [
    'preferred-replica-election',
    {
      tool: 'leader-election',
      flags: [flag('--election-type', 'preferred'), flag('--all-topic-partitions')],
    },
  ],
  ['consumer-offset-checker', { tool: 'consumer-groups', flags: [flag('--describe')] }],
  ['DumpLogSegments', { tool: 'dump-log', flags: [] }],
  ['GetOffsetShell', { tool: 'get-offsets', flags: [] }],
]);
/** Null: there is nothing in its place. */
const REMOVED_FLAGS: Readonly<Record<string, string | null>> = {
  '--zookeeper': SERVER,
  '--broker-list': SERVER,
  '--whitelist': '--include',
  '--deleteConfig': '--delete-config',
  '--new-consumer': null,
  '--new-producer': null,
};

/** Reads a command of any Kafka since 0.8 as today's. */
export function readCommand(words: readonly string[]): Reading {
  const [name, args] = findTool(words);
  const successor = REMOVED_TOOLS.get(name);
  const tool = successor?.tool ?? name;
  const known = parserOf(tool).options.map(({ long = '' }) => long);
  const renamed = { ...REMOVED_FLAGS, ...TOOLS.get(tool)?.FORMER_NAMES };
  const outdated = successor ? [name] : [];

  const flags = groupFlags(args).flatMap((given) => {
    const name = Object.hasOwn(renamed, given.name) ? renamed[given.name] : spelledOut(given.name, known);
    if (name !== given.name) outdated.push(given.name);
    return name ? [{ ...given, name }] : [];
  });
  const call = { tool, flags: [...flags, ...(successor?.flags ?? [])] };
  const settings = flags.filter(({ name }) => name === '--config' || name === '--delete-config');
  if (tool !== 'topics' || settings.length === 0 || !flags.some(({ name }) => name === '--alter'))
    return { calls: [call], outdated };
  return {
    calls: splitAlter(call, settings),
    outdated: [...outdated, ...settings.map(({ name }) => `--alter ${name}`)],
  };
}

function findTool(words: readonly string[]): [name: string, args: readonly string[]] {
  const nameOf = (word = ''): string => /(?:^|\/)kafka-([\w-]+)(?:\.sh|\.bat)?$/.exec(word)?.[1] ?? '';
  const isTool = (name: string): boolean => TOOLS.has(name) || REMOVED_TOOLS.has(name);
  const [first = '', second = ''] = words;
  if (first === 'brokerlab' && TOOLS.has(second)) return [second, words.slice(2)];
  const className = second.replace('kafka.tools.', '');
  if (nameOf(first) === 'run-class' && REMOVED_TOOLS.has(className)) return [className, words.slice(2)];
  const at = LAUNCHERS.includes(first) ? words.findIndex((word) => isTool(nameOf(word))) : 0;
  if (isTool(nameOf(words[at]))) return [nameOf(words[at]), words.slice(at + 1)];
  if (/(server-(start|stop)|kafka-storage|zkServer)(\.sh|\.bat)?$/.test(first))
    throw new TerminalError(
      `${first} is not needed: the cluster runs already. Start and stop brokers on its stage.`,
    );
  throw new TerminalError(
    `${first} is not a command here. There are: ${[...TOOLS.keys()].map(scriptOf).join(', ')}.`,
  );
}

/** Words before the first flag come under the empty name, for the parser to refuse. */
function groupFlags(args: readonly string[]): Flag[] {
  const flags: { name: string; values: string[] }[] = [];
  for (const word of args) {
    const [, name, value] = /^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    const last = flags.at(-1);
    if (name !== undefined) flags.push({ name, values: value === undefined ? [] : [value] });
    else if (last) last.values.push(word);
    else flags.push({ name: word, values: [] });
  }
  return flags;
}

/** The tools once took any unambiguous beginning of a flag, and `--partition 3` is in many tutorials. */
function spelledOut(name: string, known: readonly string[]): string {
  const [only, another] = known.filter((long) => long.startsWith(name));
  return only && !another && name.length > '--ab'.length ? only : name;
}

/** A topic's settings are changed by kafka-configs now; only its partitions are left to kafka-topics. */
function splitAlter({ tool, flags }: Call, settings: readonly Flag[]): Call[] {
  const valuesOf = (wanted: string): string[] =>
    flags.flatMap(({ name, values }) => (name === wanted ? values : []));
  const added = valuesOf('--config').map((pair) => pair.replace(/=([^[].*,.*)/s, '=[$1]'));
  const changes = [
    flag('--add-config', added.join()),
    flag('--delete-config', valuesOf('--delete-config').join()),
  ];
  const configs = {
    tool: 'configs',
    flags: [
      ...flags.filter(({ name }) => name === SERVER),
      flag('--alter'),
      flag('--entity-type', 'topics'),
      ...valuesOf('--topic').map((topic) => flag('--entity-name', topic)),
      ...changes.filter(({ values }) => values[0] !== ''),
    ],
  };
  const rest = flags.filter((each) => !settings.includes(each));
  const isDone = rest.every(({ name }) => [SERVER, '--alter', '--topic'].includes(name));
  return isDone ? [configs] : [{ tool, flags: rest }, configs];
}
