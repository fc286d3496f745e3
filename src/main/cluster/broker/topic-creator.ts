import type { BrokerSettings } from '../../../shared/settings/broker.ts';
import type { RequestDraftOf } from '../../protocol/api.ts';
import { CreateTopics } from '../../protocol/messages/create-topics.ts';
import { until } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import { OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from '../metadata/internal-topics.ts';
import type { Broker } from './broker.ts';
import type { ControllerChannel } from './controller-channel.ts';

type NewTopic = RequestDraftOf<typeof CreateTopics>['topics'][number];

const CREATION_WAIT_MS = 500;
/** One Metadata request can name any number of topics. */
const MAX_IN_FLIGHT = 1000;

/** Creates topics on first use: the internal ones always, and others if `auto.create.topics.enable`. */
export class TopicCreator {
  readonly #broker: Broker;
  readonly #channel: ControllerChannel;
  readonly #inFlight = new Set<string>();

  constructor(broker: Broker) {
    this.#broker = broker;
    this.#channel = broker.controllerChannel();
  }

  /** Asks once and waits for nothing. Whoever wants the topic asks again. */
  request(name: string): void {
    if (this.#inFlight.has(name) || this.#inFlight.size >= MAX_IN_FLIGHT) return;
    this.#inFlight.add(name);
    const topics = [describe(name, this.#broker.settings)];
    const creation = this.#channel.call(CreateTopics, { topics, timeoutMs: CREATION_WAIT_MS });
    start(creation, () => this.#inFlight.delete(name));
  }

  *ensure(name: string): Task<boolean> {
    const { metadata, metadataChanged, process } = this.#broker;
    if (!metadata.topics.has(name)) this.request(name);
    return yield* until(process, [metadataChanged], () => metadata.topics.has(name), CREATION_WAIT_MS);
  }
}

function describe(name: string, settings: BrokerSettings): NewTopic {
  const topic = (
    numPartitions: number,
    replicationFactor: number,
    configs: Record<string, unknown>,
  ): NewTopic => ({
    name,
    numPartitions,
    replicationFactor,
    assignments: [],
    configs: Object.entries(configs).map(([setting, value]) => ({ name: setting, value: String(value) })),
  });
  switch (name) {
    case OFFSETS_TOPIC:
      return topic(settings['offsets.topic.num.partitions'], settings['offsets.topic.replication.factor'], {
        'cleanup.policy': 'compact',
        'compression.type': 'producer',
        'segment.bytes': settings['offsets.topic.segment.bytes'],
      });
    case TRANSACTIONS_TOPIC:
      return topic(
        settings['transaction.state.log.num.partitions'],
        settings['transaction.state.log.replication.factor'],
        {
          'cleanup.policy': 'compact',
          'compression.type': 'uncompressed',
          'min.insync.replicas': settings['transaction.state.log.min.isr'],
          'segment.bytes': settings['transaction.state.log.segment.bytes'],
          'unclean.leader.election.enable': false,
        },
      );
    default:
      return topic(settings['num.partitions'], settings['default.replication.factor'], {});
  }
}
