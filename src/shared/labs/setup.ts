import { z } from 'zod';
import { consumerSchema, STARTING_CONSUMER_SETTINGS } from '../actors/consumer.ts';
import { actorNameSchema } from '../actors/name.ts';
import { producerSchema } from '../actors/producer.ts';
import { newTopicShape } from '../cluster/admin-commands.ts';
import { clusterSpecSchema, DEFAULT_RACKS } from '../cluster/spec.ts';
import { topicNameSchema } from '../records.ts';
import { CLASSIC_ONLY } from '../settings/consumer.ts';

const MAX_TOPICS = 20;

/** A name with nothing after it takes every default. */
const named = <T>(name: z.ZodType<string, string>, spec: z.ZodType<T>) =>
  z
    .record(
      name,
      z.preprocess((given) => given ?? {}, spec),
    )
    .default({});

const { racks, combined, settings } = clusterSpecSchema.shape;
const { name: _producer, ...producer } = producerSchema.shape;
const { name: _consumer, ...consumer } = consumerSchema.shape;

const labClusterSchema = z.strictObject({ racks: racks.default(DEFAULT_RACKS), combined, settings });

/** What stands before a lab's first step, as a file gives it. */
export const setupShape = {
  cluster: labClusterSchema.prefault({}),
  topics: named(topicNameSchema, z.strictObject(newTopicShape)).refine(
    (topics) => Object.keys(topics).length <= MAX_TOPICS,
    `A lab starts with at most ${MAX_TOPICS} topics.`,
  ),
  producers: named(
    actorNameSchema,
    z.strictObject({
      ...producer,
      topic: producer.topic.optional().describe('By default, the first topic.'),
    }),
  ),
  consumers: named(
    actorNameSchema,
    z.strictObject({
      ...consumer,
      group: z.string().optional().describe("By default, the consumer's name."),
      topics: consumer.topics.optional().describe('By default, the first topic.'),
      stopped: z.boolean().default(false).describe('It waits for consumer.start.'),
    }),
  ),
};

const mapValues = <T, U>(map: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> =>
  Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value, key)]));

function withStartingSettings(given: Record<string, string>): Record<string, string> {
  const settings = new Map(Object.entries({ ...STARTING_CONSUMER_SETTINGS, ...given }));
  // A fix that changes the protocol still has those that were filled in before.
  if (given['group.protocol']?.trim().toLowerCase() === 'consumer')
    for (const [name, value] of Object.entries(STARTING_CONSUMER_SETTINGS))
      if (CLASSIC_ONLY.includes(name) && settings.get(name) === value) settings.delete(name);
  return Object.fromEntries(settings);
}

/** Fills in every default, so a set-up that it gives reads back as itself. */
export const setupSchema = z
  .strictObject({ ...setupShape, choices: z.record(z.string(), z.string()).default({}) })
  .transform((setup) => {
    const [topic = ''] = Object.keys(setup.topics);
    return {
      ...setup,
      producers: mapValues(setup.producers, (spec) => ({ ...spec, topic: spec.topic ?? topic })),
      consumers: mapValues(setup.consumers, (spec, name) => ({
        ...spec,
        group: spec.group ?? (spec.shape === 'low-level' ? '' : name),
        topics: spec.topics ?? [topic],
        settings: withStartingSettings(spec.settings),
      })),
    };
  });

export type Setup = z.output<typeof setupSchema>;

/** Null stands for a value that is not there. */
export interface SetupDifference {
  /** Such as ['producers', 'checkout', 'settings', 'acks']. */
  path: string[];
  before: unknown;
  after: unknown;
}

/** Dotted paths into a set-up, in which * stands for any one name. */
export interface Openness {
  open: readonly string[];
  locked: readonly string[];
}

/** Changing these would move the story away from its faults, so a lab has to open them by name. */
const STORY_PARTS = [
  'cluster.racks',
  'cluster.combined',
  'topics.*.partitions',
  'topics.*.replicationFactor',
  'topics.*.replicas',
  'producers.*.topic',
  'consumers.*.group',
  'consumers.*.topics',
  'consumers.*.stopped',
];

/** The longest pattern that covers the path decides, and `open` wins a tie. No topic or actor comes or goes. */
export function isOpen({ open, locked }: Openness, path: readonly string[]): boolean {
  const [part, name, ...rest] = path;
  const isNamed = part !== 'cluster' && part !== 'choices';
  if (name === undefined || (isNamed && rest.length === 0)) return false;
  const spellings = [path, ...(isNamed ? [[part, '*', ...rest]] : [])].map((keys) => `${keys.join('.')}.`);
  const reach = (patterns: readonly string[]): number =>
    Math.max(
      0,
      ...patterns
        .filter((pattern) => spellings.some((spelling) => spelling.startsWith(`${pattern}.`)))
        .map((pattern) => pattern.split('.').length),
    );
  return reach(open) >= reach([...STORY_PARTS, ...locked]);
}
