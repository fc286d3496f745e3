import { MalformedError } from '../../protocol/bytes/byte-reader.ts';
import { KafkaError } from '../../protocol/errors.ts';
import { start, type Task } from '../../runtime/task.ts';
import { ClientError, expected } from '../errors.ts';
import type { Alarm } from '../network/alarm.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import { partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { Attempts, Flow } from './flow.ts';
import type { Side } from './side.ts';

/** A refusal may be mended by a person, so it is tried again too, but seldom. */
const AFTER_REFUSAL_MS = 5000;

/** Applies a response to one flow, or throws that flow's error. */
export type Answer = (flow: Flow) => void;

/** Keeps at most one request under way to each broker of a side, and backs off flow by flow. */
export class Shuttle {
  readonly #side: Side;
  readonly #alarm: Alarm;
  readonly #attemptsOf: (flow: Flow) => Attempts;
  readonly #busy = new Set<BrokerLink>();

  constructor(side: Side, alarm: Alarm, attemptsOf: (flow: Flow) => Attempts) {
    this.#side = side;
    this.#alarm = alarm;
    this.#attemptsOf = attemptsOf;
  }

  /** The flows that may go now, by their idle leaders. Those that have waited longest come first. */
  due(flows: readonly Flow[], partitionOf: (flow: Flow) => TopicPartition): [BrokerLink, Flow[]][] {
    const nowMs = this.#side.session.process.nowMs();
    const free = flows.filter((flow) => {
      const { isBusy, dueMs } = this.#attemptsOf(flow);
      if (dueMs > nowMs) this.#alarm.ringBy(dueMs);
      return !isBusy && dueMs <= nowMs;
    });
    free.sort((a, b) => this.#attemptsOf(a).dueMs - this.#attemptsOf(b).dueMs);
    const shares = Map.groupBy(free, (flow) => this.#side.leaderOf(partitionOf(flow)));
    for (const flow of shares.get(undefined) ?? []) {
      const message = `${partitionName(partitionOf(flow))} has no leader.`;
      // A topic that was only just followed is not known yet, which is no problem.
      if (this.#side.view.partition(partitionOf(flow)))
        this.#attemptsOf(flow).problem = new ClientError('LEADER_NOT_AVAILABLE', message, true);
    }
    return [...shares].flatMap(([link, share]) => (link && !this.#busy.has(link) ? [[link, share]] : []));
  }

  send(link: BrokerLink, flows: readonly Flow[], request: Task<Answer>): void {
    this.#busy.add(link);
    for (const flow of flows) this.#attemptsOf(flow).isBusy = true;
    const finish = (answer: Answer): void => {
      this.#busy.delete(link);
      for (const flow of flows) {
        const attempts = this.#attemptsOf(flow);
        attempts.isBusy = false;
        if (this.tolerating(flow, answer)) Object.assign(attempts, { failures: 0, problem: undefined });
      }
      this.#alarm.ringSoon();
    };
    start(request, finish, (error) =>
      finish(() => {
        throw error;
      }),
    );
  }

  /** Says whether the step went well. If not, the flow backs off. */
  tolerating(flow: Flow, step: Answer): boolean {
    try {
      step(flow);
      return true;
    } catch (thrown) {
      const { session, view } = this.#side;
      const attempts = this.#attemptsOf(flow);
      const error =
        thrown instanceof MalformedError || thrown instanceof KafkaError
          ? new ClientError(
              'CORRUPT_MESSAGE',
              `A batch of ${partitionName(flow)} cannot be read. ${thrown.message}`,
            )
          : expected(thrown);
      attempts.problem = error;
      const delayMs = error.retriable ? session.backoffMs(++attempts.failures) : AFTER_REFUSAL_MS;
      attempts.dueMs = session.process.nowMs() + delayMs;
      this.#alarm.ringBy(attempts.dueMs);
      view.requestRefresh();
      return false;
    }
  }
}
