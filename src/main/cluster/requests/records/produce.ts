import type { ProducedBatch } from '../../../../shared/events/cluster.ts';
import type { RequestOf, ResponseDraftOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { ACKS_ALL, Produce } from '../../../protocol/messages/produce.ts';
import {
  codecOf,
  isTransactional,
  isWhole,
  producerEpochOf,
  producerIdOf,
  sizeOf,
} from '../../../protocol/records/batch.ts';
import { RecordsError } from '../../../protocol/records/validate.ts';
import { all, type Task } from '../../../runtime/task.ts';
import type { Log } from '../../../storage/log/log.ts';
import type { Broker } from '../../broker/broker.ts';
import { isInternalTopic } from '../../metadata/internal-topics.ts';
import { refusalOf, type Handler, type RequestContext } from '../handler.ts';
import { verifyWrite } from '../transactions/verify-write.ts';
import { InflationPace } from './inflation-pace.ts';
import { LeaderHints } from './leader-hints.ts';

type Request = RequestOf<typeof Produce>;
type Result = ResponseDraftOf<typeof Produce>['responses'][number]['partitionResponses'][number];

const FIRST_VERSION_WITH_ZSTD = 7;
const FIRST_VERSION_WITH_ABORTABLE = 11;
/** With the log's other refusals Kafka gives the log start, by which a producer tells that retention made it unknown. */
const REFUSED_UNSEEN: readonly number[] = [
  ErrorCode.NOT_LEADER_OR_FOLLOWER,
  ErrorCode.MESSAGE_TOO_LARGE,
  ErrorCode.RECORD_LIST_TOO_LARGE,
  ErrorCode.CORRUPT_MESSAGE,
  ErrorCode.KAFKA_STORAGE_ERROR,
];

/** Every partition is appended before any is waited for. No error after an append undoes it. */
export const produce: Handler<Broker, typeof Produce> = {
  api: Produce,
  hasResponse: ({ acks }) => acks !== 0,

  *handle(broker, request, context) {
    const { acks, topicData } = request;
    if (acks !== 0 && acks !== 1 && acks !== ACKS_ALL) throw new KafkaError(ErrorCode.INVALID_REQUIRED_ACKS);
    const pace = new InflationPace(broker.process);
    const results = yield* all(
      topicData.flatMap(({ name, partitionData }) =>
        partitionData.map(({ index, records }) =>
          write(broker, request, context, pace, name, index, records),
        ),
      ),
    );
    if (acks === 0) {
      if (results.some(({ errorCode }) => errorCode)) context.disconnect();
      return undefined;
    }

    const hints = new LeaderHints(broker.metadata);
    let answered = 0;
    const responses = topicData.map(({ name, partitionData }) => {
      const partitionResponses = results.slice(answered, (answered += partitionData.length));
      for (const result of partitionResponses) {
        if (result.errorCode) result.currentLeader = hints.for(name, result.index, result.errorCode);
      }
      return { name, partitionResponses };
    });
    return { responses, nodeEndpoints: hints.nodeEndpoints };
  },
};

function* write(
  broker: Broker,
  request: Request,
  context: RequestContext,
  pace: InflationPace,
  topic: string,
  index: number,
  records: readonly Buffer[],
): Task<Result> {
  const { acks } = request;
  let log: Log | undefined;
  if (pace.isSpent) yield* pace.turn();
  try {
    const bytes = soleBatch(records, context.version);
    if (isInternalTopic(topic))
      throw new KafkaError(ErrorCode.INVALID_TOPIC_EXCEPTION, `Cannot append to internal topic ${topic}`);
    const leader = broker.replicas.leaderOf(topic, index);
    if (isTransactional(bytes)) {
      const knowsAbortable = context.version >= FIRST_VERSION_WITH_ABORTABLE;
      yield* verifyWrite(broker, leader, producerOf(request, bytes), knowsAbortable);
    }

    log = leader.log;
    const appended = leader.append(bytes, { origin: 'client', acks });
    const { startOffset, endOffset, logAppendTimeMs, repeat } = appended;
    const { clientId, caller, connectionId, clientSoftware } = context;
    // The first copy of a repeat may date from an earlier epoch.
    const leaderEpoch = repeat ? leader.replica.epochAt(startOffset) : leader.epoch;
    const batch: ProducedBatch = {
      replica: leader.replica.ref,
      leaderEpoch,
      startOffset,
      endOffset,
      acks,
      clientId,
      caller,
      connectionId,
      clientSoftware,
      bytes,
    };
    if (!repeat) broker.emit({ type: 'batch-appended', batch });

    const settled = acks === ACKS_ALL ? leader.committed(endOffset, request.timeoutMs) : leader.flushed();
    const errorCode = yield* settled;
    if (errorCode !== ErrorCode.NONE) broker.emit({ type: 'batch-unacknowledged', batch, errorCode });
    else if (acks !== 0 && context.isAnswerable()) broker.emit({ type: 'batch-acknowledged', batch, repeat });
    else if (acks !== 0) broker.emit({ type: 'batch-unacknowledged', batch, errorCode: undefined });
    return { index, errorCode, baseOffset: startOffset, logAppendTimeMs, logStartOffset: log.logStartOffset };
  } catch (error) {
    const refusal = refusalOf(error);
    const logStartOffset = REFUSED_UNSEEN.includes(refusal.errorCode) ? undefined : log?.logStartOffset;
    const recordErrors = error instanceof RecordsError ? error.recordErrors : [];
    return { index, ...refusal, baseOffset: -1, logStartOffset, recordErrors };
  }
}

function producerOf({ transactionalId }: Request, batch: Buffer) {
  if (transactionalId === null) throw new KafkaError(ErrorCode.TRANSACTIONAL_ID_AUTHORIZATION_FAILED);
  return { transactionalId, producerId: producerIdOf(batch), producerEpoch: producerEpochOf(batch) };
}

function soleBatch([batch, ...others]: readonly Buffer[], version: number): Buffer {
  if (!batch || others.length > 0 || !isWhole(batch) || sizeOf(batch) < batch.length) {
    throw new KafkaError(
      ErrorCode.INVALID_RECORD,
      'A produce request must have exactly one record batch for each partition.',
    );
  }
  if (version < FIRST_VERSION_WITH_ZSTD && codecOf(batch) === 'zstd')
    throw new KafkaError(ErrorCode.UNSUPPORTED_COMPRESSION_TYPE);
  return batch;
}
