import { BROKER_SETTINGS } from '../../../shared/settings/broker.ts';
import { parseSetting } from '../../../shared/settings/parse.ts';
import {
  formatSetting,
  int,
  text,
  type Overrides,
  type Setting,
  type SettingValue,
} from '../../../shared/settings/setting.ts';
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
  value: string | null;
  readOnly: boolean;
  configSource: number;
  isSensitive: boolean;
  synonyms: { name: string; value: string; source: number }[];
  configType: number;
  documentation: string;
}

export function configResource(resourceType: number, name: string): ConfigResource {
  const kind = RESOURCE_KINDS[resourceType];
  if (!kind) throw new KafkaError(ErrorCode.INVALID_REQUEST, 'Only topics and brokers have settings here.');
  if (kind === 'broker' && !/^\d*$/.test(name))
    throw new KafkaError(ErrorCode.INVALID_REQUEST, `Broker id must be an integer, but it is: ${name}`);
  return { kind, name: kind === 'broker' && name !== '' ? String(Number(name)) : name };
}

export function describeTopicSettings(view: SettingsView, overrides: Overrides): ConfigEntry[] {
  return Object.entries(TOPIC_SETTINGS).map(([name, setting]) =>
    topicEntry(name, setting, view.topicSources(overrides, name)),
  );
}

/** One broker's settings or, with no broker, only those that were set for all of them while they ran. */
export function describeBrokerSettings(
  view: SettingsView,
  broker?: { id: number; rack: string },
): ConfigEntry[] {
  const entries = Object.entries<Setting>(BROKER_SETTINGS).flatMap(([name, setting]) => {
    const sources = view.brokerSources(name).filter(({ level }) => broker ?? level !== 'broker');
    return broker || sources[0]?.level === 'cluster' ? brokerEntry(name, setting, sources) : [];
  });
  if (!broker) return entries;
  const fixed = (name: string, setting: Setting, value: string): ConfigEntry =>
    brokerEntry(name, { ...setting, unsetByDefault: true }, [{ level: 'static', name, given: value, value }]);
  return [
    ...entries,
    fixed('node.id', int(-1, "The broker's id."), String(broker.id)),
    fixed('broker.rack', text('', "The broker's rack."), broker.rack),
  ];
}

function topicEntry(name: string, setting: Setting, sources: readonly Source[]): ConfigEntry {
  const { brokerName, unsetByDefault } = setting;
  const described = entry(name, setting, sources, unsetByDefault ? undefined : brokerName);
  if (sources.some((source) => source.name === brokerName)) return described;
  // Kafka takes the value from a coarser name, such as log.retention.hours, but does not own up to it.
  const synonyms = described.synonyms.filter((synonym) => [name, brokerName].includes(synonym.name));
  return { ...described, synonyms, configSource: synonyms[0]?.source ?? SOURCE_CODES.default };
}

function brokerEntry(name: string, setting: Setting, sources: readonly Source[]): ConfigEntry {
  const described = entry(name, setting, sources, setting.unsetByDefault ? undefined : name);
  return {
    ...described,
    readOnly: !setting.dynamic,
    value: described.synonyms.length > 0 ? described.value : null,
  };
}

/** `defaultName` is the setting that holds the default, if one does. */
function entry(
  name: string,
  setting: Setting,
  sources: readonly Source[],
  defaultName: string | undefined,
): ConfigEntry {
  const [strongest] = sources;
  const format = (value: SettingValue): string =>
    setting.type === 'double' && Number.isInteger(value) ? `${String(value)}.0` : formatSetting(value);
  const synonyms = sources.map((source) => ({
    name: source.name,
    value: source.given,
    source: SOURCE_CODES[source.level],
  }));
  if (defaultName)
    synonyms.push({ name: defaultName, value: format(setting.default), source: SOURCE_CODES.default });
  return {
    name,
    value: format(strongest ? parseSetting(name, setting, strongest.value) : setting.default),
    readOnly: false,
    configSource: SOURCE_CODES[strongest?.level ?? 'default'],
    isSensitive: false,
    synonyms,
    configType: TYPE_CODES[setting.type],
    documentation: setting.meaning,
  };
}
