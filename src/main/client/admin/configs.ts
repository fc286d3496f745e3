import { DescribeConfigs } from '../../protocol/messages/describe-configs.ts';
import { IncrementalAlterConfigs } from '../../protocol/messages/incremental-alter-configs.ts';
import type { Task } from '../../runtime/task.ts';
import { check, sole } from '../errors.ts';
import { compareText } from '../../../shared/topic-partition.ts';
import type { Calls } from './calls.ts';

const RESOURCE_TYPES = { topic: 2, broker: 4 };
const SET = 0;
const DELETE = 1;

/** In the order of their ids. */
const SOURCES = [
  'UNKNOWN',
  'DYNAMIC_TOPIC_CONFIG',
  'DYNAMIC_BROKER_CONFIG',
  'DYNAMIC_DEFAULT_BROKER_CONFIG',
  'STATIC_BROKER_CONFIG',
  'DEFAULT_CONFIG',
] as const;

export type ConfigSource = (typeof SOURCES)[number];

/** A broker's name is its id. The empty name stands for the default of all brokers. */
export interface ConfigResource {
  readonly type: keyof typeof RESOURCE_TYPES;
  readonly name: string;
}

interface ConfigValue {
  readonly name: string;
  readonly value: string | null;
  readonly source: ConfigSource;
}

export interface ConfigEntry extends ConfigValue {
  readonly isSensitive: boolean;
  /** Every level that sets it, the strongest first. */
  readonly synonyms: readonly ConfigValue[];
}

/** Null takes a setting back to its default. */
export type ConfigChanges = Readonly<Record<string, string | null>>;

const sourceOf = (id: number): ConfigSource => SOURCES[id] ?? 'UNKNOWN';
const fieldsOf = ({ type, name }: ConfigResource) => ({
  resourceType: RESOURCE_TYPES[type],
  resourceName: name,
});
/** Only a broker itself knows its static settings. */
const brokerFor = ({ type, name }: ConfigResource): number | undefined =>
  type === 'broker' && name !== '' ? Number(name) : undefined;

export function describeConfigs(calls: Calls, resource: ConfigResource): Task<ConfigEntry[]> {
  const request = { resources: [{ ...fieldsOf(resource), configurationKeys: null }], includeSynonyms: true };
  return calls.toBroker(
    DescribeConfigs,
    request,
    ({ results }) => {
      const result = sole(results);
      check(result, `Describing the settings of ${resource.type} ${resource.name}`);
      return result.configs
        .map(({ name, value, configSource, isSensitive, synonyms }) => ({
          name,
          value,
          source: sourceOf(configSource),
          isSensitive,
          synonyms: synonyms.map(({ name, value, source }) => ({ name, value, source: sourceOf(source) })),
        }))
        .sort((a, b) => compareText(a.name, b.name));
    },
    brokerFor(resource),
  );
}

export function alterConfigs(calls: Calls, resource: ConfigResource, changes: ConfigChanges): Task {
  const configs = Object.entries(changes).map(([name, value]) => ({
    name,
    value,
    configOperation: value === null ? DELETE : SET,
  }));
  return calls.toBroker(
    IncrementalAlterConfigs,
    { resources: [{ ...fieldsOf(resource), configs }], validateOnly: false },
    ({ responses }) => check(sole(responses), `Changing the settings of ${resource.type} ${resource.name}`),
    brokerFor(resource),
  );
}
