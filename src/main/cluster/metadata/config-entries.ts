import { BROKER_SETTINGS } from '../../../shared/settings/broker.ts';
import { parseSetting } from '../../../shared/settings/parse.ts';
import { formatSetting, int, text, type Overrides, type Setting } from '../../../shared/settings/setting.ts';
import { TOPIC_SETTINGS } from '../../../shared/settings/topic.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import type { ConfigResource } from '../../storage/metadata-records.ts';
import type { SettingsView, Source } from './settings-view.ts';

const RESOURCE_KINDS: Record<number, ConfigResource['kind']> = { 2: 'topic', 4: 'broker' };
const SOURCE_CODES = { topic: 1, broker: 2, cluster: 3, static: 4, default: 5 };
const TYPE_CODES = { boolean: 1, string: 2, int: 3, short: 4, long: 5, double: 6, list: 7 };

/** A setting as DescribeConfigs and CreateTopics report it. */
export interface ConfigEntry {
  name: string;
  value: string;
  readOnly: boolean;
  configSource: number;
  isSensitive: boolean;
  synonyms: { name: string; value: string; source: number }[];
  configType: number;
  documentation: string;
}

export function configResource(resourceType: number, name: string): ConfigResource {
  const kind = RESOURCE_KINDS[resourceType];
  if (!kind)
    throw new KafkaError(
      ErrorCode.INVALID_REQUEST,
      `Only topics and brokers have settings here, not resources of type ${resourceType}.`,
    );
  if (kind === 'broker' && !/^\d*$/.test(name))
    throw new KafkaError(ErrorCode.INVALID_REQUEST, `Broker id must be an integer, but it is: ${name}`);
  return { kind, name: kind === 'broker' && name !== '' ? String(Number(name)) : name };
}

export function describeTopicSettings(view: SettingsView, overrides: Overrides): ConfigEntry[] {
  return Object.entries(TOPIC_SETTINGS).map(([name, setting]) =>
    entry(name, setting, view.topicSources(overrides, name), false),
  );
}

/** One broker's settings or, with no broker, only those that were set for all of them while they ran. */
export function describeBrokerSettings(
  view: SettingsView,
  broker?: { id: number; rack: string },
): ConfigEntry[] {
  const entries = Object.entries<Setting>(BROKER_SETTINGS).flatMap(([name, setting]) => {
    const sources = view.brokerSources(name).filter(({ level }) => broker ?? level !== 'broker');
    return broker || sources[0]?.level === 'cluster' ? entry(name, setting, sources, !setting.dynamic) : [];
  });
  if (!broker) return entries;
  const fixed = (name: string, setting: Setting, value: string): ConfigEntry =>
    entry(name, setting, [{ level: 'static', name, given: value, value }], true);
  return [
    ...entries,
    fixed('node.id', int(-1, "The broker's id."), String(broker.id)),
    fixed('broker.rack', text('', "The broker's rack."), broker.rack),
  ];
}

function entry(name: string, setting: Setting, sources: readonly Source[], readOnly: boolean): ConfigEntry {
  const [strongest] = sources;
  const fallback = {
    name: setting.brokerName ?? name,
    value: formatSetting(setting.default),
    source: SOURCE_CODES.default,
  };
  return {
    name,
    value: strongest ? formatSetting(parseSetting(name, setting, strongest.value)) : fallback.value,
    readOnly,
    configSource: SOURCE_CODES[strongest?.level ?? 'default'],
    isSensitive: false,
    synonyms: [
      ...sources.map((source) => ({
        name: source.name,
        value: source.given,
        source: SOURCE_CODES[source.level],
      })),
      fallback,
    ],
    configType: TYPE_CODES[setting.type],
    documentation: setting.meaning,
  };
}
