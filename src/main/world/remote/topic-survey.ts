import type { PartitionStatus, TopicStatus } from '../../../shared/cluster/status.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import type { Calls, ClusterMetadata } from '../../client/admin/calls.ts';
import { check } from '../../client/errors.ts';
import { listOffsets } from '../../client/network/list-offsets.ts';
import type { Session } from '../../client/network/session.ts';
import { compareText, partitionName } from '../../../shared/topic-partition.ts';
import { ErrorCode } from '../../protocol/errors.ts';
import { DescribeConfigs } from '../../protocol/messages/describe-configs.ts';
import { all, type Task } from '../../runtime/task.ts';
import type { Gaps } from './gaps.ts';

const SETTINGS_PER_LOOK = 200;
const SETTINGS_MAX_AGE_MS = 60_000;
const TOPIC_RESOURCE = 2;
const SOURCES = { topic: 1, kafkaDefault: 5 };

interface Settings extends Pick<TopicStatus, 'overrides' | 'minInsyncReplicas'> {
  readonly readAtMs: number;
  readonly errorCode: number;
}
const UNKNOWN_SETTINGS: Settings = {
  overrides: {},
  minInsyncReplicas: 0,
  readAtMs: -Infinity,
  errorCode: ErrorCode.NONE,
};

type Ends = Pick<PartitionStatus, 'highWatermark' | 'logStartOffset'>;

/** A real cluster's topics. A look costs two requests for each leader, and at most one for settings. */
export class TopicSurvey {
  topics = new Map<string, TopicStatus>();
  /** What topics inherit there, where that is not Kafka's default. */
  readonly inherited: Record<string, string> = {};
  readonly #session: Session;
  readonly #calls: Calls;
  #settings = new Map<string, Settings>();

  constructor(session: Session, calls: Calls) {
    this.#session = session;
    this.#calls = calls;
  }

  /** The next look reads its settings again. */
  doubt(topic: string): void {
    const settings = this.#settings.get(topic);
    if (settings) this.#settings.set(topic, { ...settings, readAtMs: -Infinity });
  }

  *look(metadata: ClusterMetadata, gaps: Gaps): Task {
    const entries = metadata.topics
      .flatMap(({ name, ...entry }) => (name && entry.partitions.length > 0 ? { ...entry, name } : []))
      .sort((a, b) => compareText(a.name, b.name));
    this.#settings = new Map(entries.map(({ name }) => [name, this.#settings.get(name) ?? UNKNOWN_SETTINGS]));
    const ends = yield* this.#readEnds(metadata, gaps);
    yield* gaps.try(this.#readSettings());
    for (const [name, settings] of this.#settings)
      gaps.note(() => check(settings, `Describing the settings of topic ${name}`));

    const statuses = entries.map(({ name, topicId, isInternal, partitions }): TopicStatus => {
      const { overrides, minInsyncReplicas } = this.#settings.get(name) ?? UNKNOWN_SETTINGS;
      return {
        name,
        id: topicId,
        internal: isInternal,
        overrides,
        minInsyncReplicas,
        partitions: partitions
          .toSorted((a, b) => a.partitionIndex - b.partitionIndex)
          .map(({ partitionIndex: partition, leaderId, leaderEpoch, replicaNodes, isrNodes }) => ({
            partition,
            leader: leaderId,
            leaderEpoch,
            replicas: replicaNodes,
            isr: isrNodes,
            elr: [],
            addingReplicas: [],
            removingReplicas: [],
            logs: [],
            ...(ends.get(partitionName({ topic: name, partition })) ?? { highWatermark: 0 }),
          })),
      };
    });
    this.topics = new Map(statuses.map((topic) => [topic.name, topic]));
  }

  *#readEnds({ topics }: ClusterMetadata, gaps: Gaps): Task<Map<string, Ends>> {
    const ends = new Map<string, Ends>();
    const led = topics.flatMap(({ name, partitions }) =>
      partitions.map(({ partitionIndex: partition, leaderId }) => ({
        topic: name ?? '',
        partition,
        leaderId,
      })),
    );
    const { brokers } = this.#session;
    function* ask(leaderId: number, share: typeof led): Task {
      const link = brokers.byId(leaderId);
      if (!link) return;
      const list = (spec: 'earliest' | 'latest') =>
        listOffsets(
          link,
          share.map((each) => ({ ...each, spec, currentLeaderEpoch: -1 })),
          'read_uncommitted',
        );
      const [startOf, endOf] = [yield* list('earliest'), yield* list('latest')];
      for (const each of share)
        gaps.note(() =>
          ends.set(partitionName(each), {
            logStartOffset: startOf(each).offset,
            highWatermark: endOf(each).offset,
          }),
        );
    }
    const shares = [...Map.groupBy(led, ({ leaderId }) => leaderId)];
    yield* all(shares.map(([leaderId, share]) => gaps.try(ask(leaderId, share))));
    return ends;
  }

  *#readSettings(): Task {
    const readAtMs = this.#session.process.nowMs();
    const due = [...this.#settings]
      .filter(([, settings]) => readAtMs - settings.readAtMs > SETTINGS_MAX_AGE_MS)
      .sort(([, a], [, b]) => a.readAtMs - b.readAtMs || 0)
      .slice(0, SETTINGS_PER_LOOK);
    if (due.length === 0) return;
    const resources = due.map(([resourceName]) => ({
      resourceType: TOPIC_RESOURCE,
      resourceName,
      configurationKeys: null,
    }));
    const { results } = yield* this.#calls.toBroker(DescribeConfigs, { resources }, (response) => response);
    for (const { resourceName, errorCode, configs } of results) {
      // A broker may not have heard of a new topic yet, so the next look asks again.
      if (errorCode === ErrorCode.UNKNOWN_TOPIC_OR_PARTITION) continue;
      const own = configs.filter(({ configSource }) => configSource === SOURCES.topic);
      const fromBrokers = configs.filter(
        ({ configSource }) => !Object.values(SOURCES).includes(configSource),
      );
      Object.assign(this.inherited, valuesOf(fromBrokers));
      const minInsyncReplicas = Number(valuesOf(configs)['min.insync.replicas'] ?? 0);
      this.#settings.set(resourceName, { overrides: valuesOf(own), minInsyncReplicas, readAtMs, errorCode });
    }
  }
}

function valuesOf(configs: readonly { name: string; value: string | null }[]): Overrides {
  return Object.fromEntries(configs.flatMap(({ name, value }) => (value === null ? [] : [[name, value]])));
}
