import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import type { RequestDraftOf, ResponseOf } from '../../protocol/api.ts';
import { Produce } from '../../protocol/messages/produce.ts';
import { start } from '../../runtime/task.ts';
import { check, expected } from '../errors.ts';
import type { Alarm } from '../network/alarm.ts';
import { answersOf } from '../network/answers.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import type { ClusterView, PartitionView } from '../network/cluster-view.ts';
import type { Session } from '../network/session.ts';
import { byTopic, partitionName } from '../../../shared/topic-partition.ts';
import type { Accumulator } from './accumulator.ts';
import type { ProducerBatch, ProducerIdentity } from './batch.ts';
import type { IdentitySource } from './identity.ts';
import type { Attempt, Outcomes } from './outcomes.ts';
import type { PartitionQueue } from './partition-queue.ts';

/** The first batch of a queue, which nothing but lingering holds back. */
interface Candidate {
  readonly queue: PartitionQueue;
  readonly batch: ProducerBatch;
  readonly leader: PartitionView;
  readonly link: BrokerLink;
  readonly identity: ProducerIdentity | undefined;
}

/** Takes batches from the accumulator and sends them, one request to each leader at a time. */
export class Sender {
  /** Produce requests, by broker id. */
  readonly traffic = new Map<number, { sent: number; inFlight: number }>();
  readonly #session: Session<ProducerSettings>;
  readonly #view: ClusterView;
  readonly #accumulator: Accumulator;
  readonly #identities: IdentitySource | undefined;
  readonly #outcomes: Outcomes;
  readonly #alarm: Alarm;

  constructor(
    session: Session<ProducerSettings>,
    view: ClusterView,
    accumulator: Accumulator,
    identities: IdentitySource | undefined,
    outcomes: Outcomes,
  ) {
    this.#session = session;
    this.#view = view;
    this.#accumulator = accumulator;
    this.#identities = identities;
    this.#outcomes = outcomes;
    this.#alarm = session.alarm(() => this.#run());
  }

  start(): void {
    const signals = [
      this.#accumulator.filled,
      this.#view.changed,
      this.#session.brokers.changed,
      this.#identities?.changed,
    ];
    for (const signal of signals) signal?.listen(this.#alarm.ringSoon);
  }

  #run(): void {
    const nowMs = this.#session.process.nowMs();
    for (const queue of [...this.#accumulator.active]) {
      const error = this.#identities?.error;
      if (error)
        for (const batch of queue.waiting.filter(({ numbering }) => !numbering))
          this.#outcomes.fail(queue, batch, error);
      this.#alarm.ringBy(this.#outcomes.expire(queue, nowMs));
    }
    if (this.#session.crashed) return;
    const candidates = [...this.#accumulator.active].flatMap(
      (queue) => this.#candidateOf(queue, nowMs) ?? [],
    );
    const maxInFlight = this.#session.settings['max.in.flight.requests.per.connection'];
    for (const [link, group] of Map.groupBy(candidates, (candidate) => candidate.link)) {
      // One batch that is due takes the others for that broker along.
      const dueMs = group.reduce((earliest, { batch }) => Math.min(earliest, this.#dueMsOf(batch)), Infinity);
      if (dueMs > nowMs) this.#alarm.ringBy(dueMs);
      else if (link.refusal) this.#refuse(group, link.refusal);
      else if (link.prepare() && link.inFlightCount < maxInFlight) this.#send(link, group);
    }
  }

  #candidateOf(queue: PartitionQueue, nowMs: number): Candidate | undefined {
    const [batch] = queue.waiting;
    if (!batch) return undefined;
    const leader = this.#view.partition(queue);
    const link = leader && this.#session.brokers.byId(leader.leaderId);
    if (!link) return void this.#view.requestRefresh();
    if (batch.retry && batch.retry.dueMs > nowMs && batch.retry.leaderEpoch === leader.leaderEpoch)
      return void this.#alarm.ringBy(batch.retry.dueMs);
    // With one in flight, order must hold even across a change of leader, and so of connection.
    const isMuted =
      this.#session.settings['max.in.flight.requests.per.connection'] === 1 &&
      queue.sent.some(({ state }) => state === 'in-flight');
    if (isMuted) return undefined;
    if (!this.#identities) return { queue, batch, leader, link, identity: undefined };

    if (queue.hasGap && queue.sent.length === 0) {
      const fresh = this.#identities.nextEpoch();
      if (fresh) queue.renumber(fresh);
    }
    const identity = this.#identities.identityFor(queue);
    return identity && queue.isInTurn(identity) ? { queue, batch, leader, link, identity } : undefined;
  }

  #refuse(candidates: readonly Candidate[], error: Error): void {
    for (const { queue, batch } of candidates) this.#outcomes.fail(queue, batch, error);
    this.#alarm.ringSoon();
  }

  #dueMsOf(batch: ProducerBatch): number {
    return batch.isFull || this.#accumulator.isUrgent
      ? 0
      : batch.createdMs + this.#session.settings['linger.ms'];
  }

  #send(link: BrokerLink, candidates: readonly Candidate[]): void {
    const { settings } = this.#session;
    const acks = settings.acks === 'all' ? -1 : Number(settings.acks);
    let roomBytes = settings['max.request.size'];
    const parts = candidates
      .filter(({ batch }, index) => (roomBytes -= batch.sizeBytes) >= 0 || index === 0)
      .map((candidate) => this.#launch(candidate, acks));
    const request: RequestDraftOf<typeof Produce> = {
      transactionalId: settings['transactional.id'] || null,
      acks,
      timeoutMs: settings['request.timeout.ms'],
      topicData: byTopic(parts, ({ partition, records }) => ({ index: partition, records: [records] })).map(
        ({ name, partitions }) => ({ name, partitionData: partitions }),
      ),
    };
    const attempts = parts.map(({ attempt }) => attempt);
    const traffic = this.#trafficTo(candidates[0]?.leader.leaderId ?? -1);
    traffic.sent++;
    this.#alarm.ringSoon();
    if (acks === 0) {
      link.post(Produce, request);
      // Later, so that no callback meddles with the batches that this run has picked.
      this.#session.process.soon(() =>
        attempts.forEach((attempt) => this.#outcomes.deliver(attempt, -1, -1)),
      );
      return;
    }
    traffic.inFlight++;
    start(
      link.call(Produce, request),
      (response) => {
        traffic.inFlight--;
        this.#receive(attempts, response);
      },
      (error) => {
        traffic.inFlight--;
        this.#alarm.ringSoon();
        for (const attempt of attempts) this.#outcomes.reject(attempt, expected(error));
      },
    );
  }

  #trafficTo(brokerId: number): { sent: number; inFlight: number } {
    const traffic = this.traffic.get(brokerId) ?? { sent: 0, inFlight: 0 };
    this.traffic.set(brokerId, traffic);
    return traffic;
  }

  #launch({ queue, batch, leader, identity }: Candidate, acks: number) {
    const { settings } = this.#session;
    queue.launch(batch, identity);
    // To the back of the line, so that a full request starves no partition.
    this.#accumulator.active.delete(queue);
    this.#accumulator.active.add(queue);
    const records = batch.build(settings['compression.type'], settings['transactional.id'] !== '');
    this.#session.emit({
      type: 'batch-sent',
      ...this.#outcomes.refTo(queue, batch),
      brokerId: leader.leaderId,
      acks,
      idempotent: identity !== undefined,
      choice: batch.choice,
      bytes: records,
    });
    const attempt: Attempt = {
      queue,
      batch,
      leaderEpoch: leader.leaderEpoch,
      wasOldest: queue.sent[0] === batch,
    };
    return { topic: queue.topic, partition: queue.partition, records, attempt };
  }

  #receive(attempts: readonly Attempt[], { responses }: ResponseOf<typeof Produce>): void {
    this.#alarm.ringSoon();
    const answerFor = answersOf(
      responses,
      ({ name, partitionResponses }) => [name, partitionResponses],
      ({ index }) => index,
    );
    for (const attempt of attempts) {
      let answer;
      try {
        answer = answerFor(attempt.queue);
        check(answer, `Writing to ${partitionName(attempt.queue)}`);
      } catch (error) {
        this.#outcomes.reject(attempt, expected(error));
        continue;
      }
      this.#outcomes.deliver(attempt, answer.baseOffset, answer.logAppendTimeMs);
    }
  }
}
