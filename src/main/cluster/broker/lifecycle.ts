import { ErrorCode } from '../../protocol/errors.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { sleep, start, type Task } from '../../runtime/task.ts';
import type { Log } from '../../storage/log/log.ts';
import { BrokerHeartbeat, BrokerRegistrationApi, type BrokerLife } from '../controller/apis.ts';
import type { Broker, BrokerIdentity } from './broker.ts';
import { RETRY_BACKOFF_MS, type ControllerChannel } from './controller-channel.ts';
import { followMetadata } from './metadata-feed.ts';

/** A broker's standing with the controller, from registration to controlled shutdown (KIP-631). */
export class Lifecycle {
  life: BrokerLife;
  readonly #broker: Broker;
  readonly #identity: BrokerIdentity;
  readonly #channel: ControllerChannel;
  readonly #prodded = new Signal();
  readonly #released = new Signal();
  #previousBrokerEpoch: number | undefined;
  #hasNews = false;
  #wantShutDown = false;
  #shouldShutDown = false;

  constructor(broker: Broker, identity: BrokerIdentity) {
    this.#broker = broker;
    this.#identity = identity;
    this.#channel = broker.controllerChannel();
    this.life = { brokerId: identity.id, brokerEpoch: -1 };
  }

  /** Whether the last life ended in an orderly way. Known once the logs are loaded. */
  get stoppedCleanly(): boolean {
    return this.#previousBrokerEpoch !== undefined;
  }

  *loadLogs(): Task {
    this.#previousBrokerEpoch = (yield* this.#broker.logs.load()).previousBrokerEpoch;
  }

  /**
   * Registers, unless it goes on under `resumedEpoch`, and returns once it is unfenced.
   * It takes up no role until the metadata shows what its registration did to the old ones.
   */
  *join(resumedEpoch: number | undefined, listen: () => void): Task {
    const broker = this.#broker;
    this.life = { brokerId: broker.id, brokerEpoch: resumedEpoch ?? (yield* this.#register()) };
    start(followMetadata(broker));
    yield* this.#metadataShows(() => broker.metadata.brokers.get(broker.id)?.epoch === this.life.brokerEpoch);
    broker.logs.startBackgroundWork();
    listen();
    // A broker that was frozen in a snapshot stays silent until it is thawed.
    broker.process.deliver(() => start(this.#heartbeat()));
    yield* this.#metadataShows(() => broker.metadata.brokers.get(broker.id)?.fenced === false);
  }

  /** Asks the controller to move its leaderships away, and gives up after a session's length. */
  *handOver(): Task {
    const { process, settings } = this.#broker;
    if (!settings['controlled.shutdown.enable']) return;
    this.#wantShutDown = true;
    this.report();
    const limitMs = settings['broker.session.timeout.ms'];
    yield* until(process, [this.#released], () => this.#shouldShutDown, limitMs);
  }

  giveUpHandOver(): void {
    this.#shouldShutDown = true;
    this.#released.notify();
  }

  /** Flushes everything and leaves the marker that tells the next life so. */
  *closeLogs(): Task {
    const { brokerEpoch } = this.life;
    yield* this.#broker.logs.close(brokerEpoch < 0 ? (this.#previousBrokerEpoch ?? -1) : brokerEpoch);
  }

  onDamaged({ topicId, partition }: Log): void {
    if (this.#broker.metadata.offset < 0) return;
    this.#broker.replicas.reconcile(topicId, partition);
    this.report();
  }

  /** Sends the next heartbeat now. */
  report(): void {
    this.#hasNews = true;
    this.#prodded.notify();
  }

  *#register(): Task<number> {
    const { process, random } = this.#broker;
    const request = {
      ...this.#identity,
      incarnationId: random.uuid(),
      previousBrokerEpoch: this.#previousBrokerEpoch,
    };
    for (;;) {
      // Refused until the session of a killed predecessor has run out.
      const response = yield* this.#channel.call(BrokerRegistrationApi, request);
      if (response?.errorCode === ErrorCode.NONE) return response.brokerEpoch;
      yield* sleep(process, RETRY_BACKOFF_MS);
    }
  }

  *#heartbeat(): Task {
    const broker = this.#broker;
    while (!this.#shouldShutDown) {
      const wantShutDown = this.#wantShutDown;
      const intervalMs = broker.settings['broker.heartbeat.interval.ms'];
      this.#hasNews = false;
      const request = { ...this.life, wantShutDown, damaged: broker.replicas.damaged };
      const response = yield* this.#channel.call(BrokerHeartbeat, request);
      if (response?.errorCode !== ErrorCode.NONE) {
        yield* sleep(broker.process, Math.min(intervalMs, RETRY_BACKOFF_MS));
      } else if (wantShutDown) {
        // By resigning before it goes, it tells the clients that wait on it to look elsewhere.
        yield* this.#metadataShows(() => broker.metadata.offset >= response.metadataOffset);
        if (response.shouldShutDown) this.#shouldShutDown = true;
      } else {
        yield* until(broker.process, [this.#prodded], () => this.#hasNews, intervalMs);
      }
    }
    this.#released.notify();
  }

  #metadataShows(condition: () => boolean): Task<boolean> {
    return until(this.#broker.process, [this.#broker.metadataChanged], condition);
  }
}
