import { BROKER_SETTINGS, type BrokerSettings } from '../../../shared/settings/broker.ts';
import { resolveSettings } from '../../../shared/settings/parse.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { TOPIC_SETTINGS, type TopicSettings } from '../../../shared/settings/topic.ts';
import type { ConfigResource, PartitionState } from '../../storage/metadata-records.ts';
import type { MetadataImage } from './image.ts';

export const CLUSTER_DEFAULTS: ConfigResource = { kind: 'broker', name: '' };

/** Older names that count in coarser units, strongest first, each with its milliseconds. */
const COARSER_NAMES: Record<string, Record<string, number>> = {
  'log.retention.ms': { 'log.retention.minutes': 60_000, 'log.retention.hours': 3_600_000 },
  'log.roll.ms': { 'log.roll.hours': 3_600_000 },
};

/** One place where a setting is given. */
export interface Source {
  readonly level: 'topic' | 'broker' | 'cluster' | 'static';
  readonly name: string;
  readonly given: string;
  /** In the unit of the setting that was asked about. */
  readonly value: string;
}

interface Resolved {
  readonly layers: readonly [broker: Overrides, cluster: Overrides, fixed: Overrides];
  readonly broker: BrokerSettings;
  readonly topics: WeakMap<Overrides, TopicSettings>;
}

/** The settings in effect on one node: a topic's own, then the broker's, the cluster's, and server.properties. */
export class SettingsView {
  readonly #image: MetadataImage;
  readonly #own: ConfigResource;
  readonly #staticOverrides: () => Overrides;
  #resolved: Resolved | undefined;

  constructor(image: MetadataImage, nodeId: number, staticOverrides: () => Overrides) {
    this.#image = image;
    this.#own = { kind: 'broker', name: String(nodeId) };
    this.#staticOverrides = staticOverrides;
  }

  get broker(): BrokerSettings {
    return this.#current().broker;
  }

  /** The historic controller predates eligible leader replicas. */
  get tracksEligibleLeaders(): boolean {
    return this.broker['lab.eligible.leader.replicas.enable'] && !this.historic;
  }

  get historic(): boolean {
    return this.broker['lab.replica.truncation'] === 'high-watermark';
  }

  topic(name: string): TopicSettings {
    return this.topicWith(this.#image.overrides({ kind: 'topic', name }));
  }

  /** Throws InvalidSettingError if an override is unknown or out of range. */
  topicWith(overrides: Overrides): TopicSettings {
    const { topics } = this.#current();
    let settings = topics.get(overrides);
    if (!settings) {
      const inherited = Object.keys(TOPIC_SETTINGS).flatMap((name) => {
        const [source] = this.topicSources({}, name);
        return source ? [[name, source.value] as const] : [];
      });
      settings = resolveSettings('topic', TOPIC_SETTINGS, { ...Object.fromEntries(inherited), ...overrides });
      topics.set(overrides, settings);
    }
    return settings;
  }

  /** The setting cannot ask for more replicas than the partition has. */
  minInsyncReplicas(topic: string, state: Pick<PartitionState, 'replicas'>): number {
    return Math.min(this.topic(topic)['min.insync.replicas'], state.replicas.length);
  }

  /** Where a topic setting is given, strongest first. */
  topicSources(overrides: Overrides, name: string): Source[] {
    const given = overrides[name];
    const brokerName = TOPIC_SETTINGS[name as keyof TopicSettings].brokerName;
    return [
      ...(given === undefined ? [] : [{ level: 'topic', name, given, value: given } as const]),
      ...(brokerName ? this.brokerSources(brokerName) : []),
    ];
  }

  /** Where a broker setting is given, strongest first. */
  brokerSources(setting: string): Source[] {
    const { layers } = this.#current();
    return Object.entries({ [setting]: 1, ...COARSER_NAMES[setting] }).flatMap(([name, unitMs]) =>
      (['broker', 'cluster', 'static'] as const).flatMap((level, index) => {
        const given = layers[index]?.[name];
        if (given === undefined) return [];
        return {
          level,
          name,
          given,
          value: unitMs === 1 ? given : String(Math.max(-1, Number(given) * unitMs)),
        };
      }),
    );
  }

  #current(): Resolved {
    const own = this.#image.overrides(this.#own);
    const cluster = this.#image.overrides(CLUSTER_DEFAULTS);
    const fixed = this.#staticOverrides();
    const last = this.#resolved;
    if (last?.layers[0] === own && last.layers[1] === cluster && last.layers[2] === fixed) return last;
    const broker = resolveSettings('broker', BROKER_SETTINGS, { ...fixed, ...cluster, ...own });
    return (this.#resolved = { layers: [own, cluster, fixed], broker, topics: new WeakMap() });
  }
}
