import type { ConsumerSpec } from '../../../shared/actors/consumer.ts';
import type { ClientEvent, Commit } from '../../../shared/events/client.ts';
import type { ConsumerRecord, GroupMetadata } from '../../client/consumer/record.ts';
import type { ClientEnvironment } from '../../client/environment.ts';
import { asError, clientFailureOf, hasCode } from '../../client/errors.ts';
import { Producer } from '../../client/producer/producer.ts';
import type { ProducerRecord } from '../../client/producer/record.ts';
import type { ConsumerWatch } from '../../ledger/consumer-watch.ts';
import type { Task } from '../../runtime/task.ts';
import { connectionSettings, type ClientContext } from '../context.ts';
import { offsetAfter } from './committer.ts';
import type { Destination, Workplace } from './destination.ts';
import { Transform } from './transform.ts';

type OutputSpec = NonNullable<ConsumerSpec['output']>;

/** The producing half of a consume-transform-produce application, in the same process as its consumer. */
export class Output implements Destination {
  readonly #environment: ClientEnvironment;
  readonly #spec: OutputSpec;
  readonly #watch: ConsumerWatch;
  readonly #producer: Producer;
  readonly #transform: Transform | undefined;
  /** Of the one record whose result is on its way outside a transaction. */
  #countAsProcessed: (() => void) | undefined;

  constructor(
    context: ClientContext,
    environment: ClientEnvironment,
    name: string,
    spec: OutputSpec,
    watch: ConsumerWatch,
  ) {
    this.#environment = environment;
    this.#spec = spec;
    this.#watch = watch;
    this.#transform = spec.transform ? new Transform(environment, spec.transform) : undefined;
    const watchProducer = context.ledger.watchProducer(name);
    const emit = (event: ClientEvent): void => {
      watchProducer(event);
      if (event.type === 'batch-sent' && this.#countAsProcessed)
        context.ledger.onceReadable(event.bytes, this.#countAsProcessed);
    };
    this.#producer = new Producer(
      { ...environment, emit },
      {
        ...connectionSettings(context, name),
        'linger.ms': '0',
        'transactional.id': spec.transactional ? name : '',
      },
    );
  }

  get isTransactional(): boolean {
    return this.#spec.transactional;
  }

  *open(): Task {
    if (this.isTransactional) yield* persist(() => this.#producer.initTransactions());
  }

  *write(record: ConsumerRecord, workplace: Workplace): Task<boolean> {
    workplace.enter('work');
    const content = this.#transform ? yield* this.#transform.apply(record, workplace.inHand) : record;
    workplace.enter('write');
    const result = content && {
      topic: this.#spec.topic,
      key: content.key,
      value: content.value,
      headers: record.headers,
    };
    if (this.isTransactional) {
      if (result) this.#producer.send(result);
      this.#watch.processed(record, 'transactional');
    } else if (result) yield* this.#sendAlone(result, record);
    else this.#watch.processed(record);
    return true;
  }

  begin(): void {
    this.#producer.beginTransaction();
  }

  /** Commits the output together with the offsets after these records. `onOffsetsSent` comes in between. */
  *commit(lasts: readonly ConsumerRecord[], group: GroupMetadata, onOffsetsSent: () => void): Task {
    const { emit } = this.#environment;
    const commit: Commit = {
      groupId: group.groupId,
      offsets: lasts.map(({ topic, topicId, partition, offset }) => ({
        partition: { topic, topicId, partition },
        offset: offset + 1,
      })),
      auto: false,
      trigger: 'transaction',
    };
    try {
      emit?.({ type: 'commit-sent', commit });
      yield* this.#producer.sendOffsetsToTransaction(lasts.map(offsetAfter), group);
      onOffsetsSent();
      yield* persist(() => this.#producer.commitTransaction());
    } catch (error) {
      emit?.({ type: 'commit-failed', commit, failure: clientFailureOf(asError(error)) });
      throw error;
    }
    emit?.({ type: 'commit-succeeded', commit });
  }

  /** Throws if the producer has been fenced, which ends the application. */
  abort(): Task {
    return persist(() => this.#producer.abortTransaction());
  }

  /**
   * It waits for the acknowledgement, so that a commit after the work covers no loss. The work is done as soon as
   * its result can be read, though, even if the application dies or gives up before it hears so.
   */
  *#sendAlone(result: ProducerRecord, record: ConsumerRecord): Task {
    let isCounted = false;
    const count = (this.#countAsProcessed = (): void => {
      if (!isCounted) this.#watch.processed(record);
      isCounted = true;
    });
    yield* this.#producer.sendAndWait(result);
    count();
  }
}

/** After a timeout the outcome of such a call is open, and the only way on is to make it again. */
function* persist(call: () => Task): Task {
  for (;;) {
    try {
      return yield* call();
    } catch (error) {
      if (!hasCode(error, 'TIMED_OUT')) throw error;
    }
  }
}
