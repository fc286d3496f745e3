import { partitionKey } from '../../../shared/topic-partition.ts';
import type { RequestOf } from '../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import type { Timer } from '../../runtime/clock.ts';
import { NO_LEADER, type BrokerRegistration } from '../../storage/metadata-records.ts';
import { tryToSave } from '../../storage/metadata-store.ts';
import type { BrokerHeartbeat, BrokerLife, BrokerRegistrationApi } from './apis.ts';
import type { Change } from './change.ts';
import type { Controller } from './controller.ts';
import { without } from './partition-change.ts';

/** Which brokers are alive (KIP-631). Sessions are soft state: a new controller gives everyone a fresh one. */
export class Membership {
  readonly #controller: Controller;
  readonly #sessions = new Map<number, { timer: Timer; endsAtMs: number }>();
  /** The damage that each broker last reported, to skip the heartbeats that bring no news. */
  readonly #reportedDamage = new Map<number, string>();

  constructor(controller: Controller) {
    this.#controller = controller;
    for (const broker of controller.image.liveBrokers()) this.#renewSession(broker.id);
  }

  /** Returns the broker's new epoch. It stays fenced until its first heartbeat. */
  register({ previousBrokerEpoch, ...identity }: RequestOf<typeof BrokerRegistrationApi>): number {
    const { image, settings } = this.#controller;
    const { id } = identity;
    const previous = image.brokers.get(id);
    if (previous?.incarnationId === identity.incarnationId) return previous.epoch;
    if (this.#sessions.has(id) && !settings.historic)
      throw new KafkaError(ErrorCode.DUPLICATE_BROKER_REGISTRATION);

    const epoch = image.offset + 1;
    const suspects = previous && previous.epoch !== previousBrokerEpoch ? [id] : [];
    this.#reportedDamage.delete(id);
    this.#controller.commit((change) => {
      change.setBroker({ ...identity, epoch, fenced: true, inControlledShutdown: false });
      change.changeEach(({ isr, elr, leader }) => {
        // The historic controller did not notice a follower that came back quickly.
        const affected = settings.historic ? leader === id : isr.includes(id) || elr.includes(id);
        return affected && { isr: without(isr, [id]), suspects };
      });
    });
    this.#renewSession(id);
    return epoch;
  }

  /** Lets a broker go on in its old epoch when the whole cluster reopens, perhaps at another address. */
  resume(broker: BrokerRegistration): void {
    this.#renewSession(broker.id);
    const { host, port } = this.#controller.image.brokers.get(broker.id) ?? {};
    if (host !== broker.host || port !== broker.port)
      this.#controller.commit((change) => change.setBroker(broker));
  }

  /** Returns whether the broker may now shut down. */
  heartbeat(request: RequestOf<typeof BrokerHeartbeat>): boolean {
    const broker = this.verified(request);
    if (request.wantShutDown && (broker.fenced || broker.inControlledShutdown)) {
      this.fence(broker.id);
      return true;
    }
    this.#renewSession(broker.id);
    const damaged = request.damaged.map(({ topicId, partition }) => partitionKey(topicId, partition));
    this.#controller.commit((change) => {
      if (this.#reportedDamage.get(broker.id) !== String(damaged))
        noteDamage(change, broker.id, new Set(damaged));
      if (request.wantShutDown) {
        withdraw(change, { ...broker, inControlledShutdown: true });
      } else if (broker.fenced) {
        change.setBroker({ ...broker, fenced: false });
        change.changeEach((state) => state.leader === NO_LEADER && {});
      }
    });
    this.#reportedDamage.set(broker.id, String(damaged));
    return false;
  }

  fence(brokerId: number): void {
    this.#sessions.get(brokerId)?.timer.cancel();
    this.#sessions.delete(brokerId);
    const broker = this.#controller.image.brokers.get(brokerId);
    if (broker) this.#controller.commit((change) => withdraw(change, { ...broker, fenced: true }));
  }

  unregister(brokerId: number): void {
    this.fence(brokerId);
    this.#controller.commit((change) => change.records.push({ type: 'broker-removed', brokerId }));
  }

  sessionLeftMs(brokerId: number): number | undefined {
    const session = this.#sessions.get(brokerId);
    return session && Math.max(0, session.endsAtMs - this.#controller.process.nowMs());
  }

  /** The registration behind a request, which must come from the broker's present life. */
  verified({ brokerId, brokerEpoch }: BrokerLife): BrokerRegistration {
    const broker = this.#controller.image.brokers.get(brokerId);
    if (broker?.epoch !== brokerEpoch) throw new KafkaError(ErrorCode.STALE_BROKER_EPOCH);
    return broker;
  }

  #renewSession(brokerId: number): void {
    const { process, settings } = this.#controller;
    this.#sessions.get(brokerId)?.timer.cancel();
    const expire = (): void => {
      if (!tryToSave(() => this.fence(brokerId))) this.#renewSession(brokerId);
    };
    const timeoutMs = settings.broker['broker.session.timeout.ms'];
    this.#sessions.set(brokerId, {
      timer: process.after(timeoutMs, expire),
      endsAtMs: process.nowMs() + timeoutMs,
    });
  }
}

/** `damaged` is the whole list of a broker's damaged replicas. */
function noteDamage(change: Change, brokerId: number, damaged: ReadonlySet<string>): void {
  change.changeEach(({ damagedReplicas }, { id: topicId }, partition) => {
    const isDamaged = damaged.has(partitionKey(topicId, partition));
    if (isDamaged === damagedReplicas.includes(brokerId)) return false;
    return isDamaged
      ? { damagedReplicas: [...damagedReplicas, brokerId], suspects: [brokerId] }
      : { damagedReplicas: without(damagedReplicas, [brokerId]) };
  });
}

/** Takes a broker that is no longer active out of every ISR, and so out of every leadership. */
function withdraw(change: Change, broker: BrokerRegistration): void {
  change.setBroker(broker);
  change.changeEach(({ isr }) => isr.includes(broker.id) && { isr: without(isr, [broker.id]) });
}
