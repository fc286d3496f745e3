import type { ResponseOf } from '../../protocol/api.ts';
import { ErrorCode } from '../../protocol/errors.ts';
import { Produce } from '../../protocol/messages/produce.ts';
import type { Task } from '../../runtime/task.ts';
import { check } from '../errors.ts';
import { answersOf } from '../network/answers.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import { askForProducerId } from '../producer/identity.ts';
import { byTopic, partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { Flow } from './flow.ts';
import { addressed } from './parcel.ts';
import type { Answer } from './shuttle.ts';
import type { Side } from './side.ts';

const REPLICATION_PATIENCE_MS = 10_000;
const TOO_LARGE: number[] = [ErrorCode.MESSAGE_TOO_LARGE, ErrorCode.RECORD_LIST_TOO_LARGE];
const FORGOTTEN: number[] = [ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER, ErrorCode.UNKNOWN_PRODUCER_ID];

type PartitionAnswer = ResponseOf<typeof Produce>['responses'][number]['partitionResponses'][number];

/** With acks=all. */
export function* produce(
  link: BrokerLink,
  batches: readonly (TopicPartition & { batch: Buffer })[],
): Task<(partition: TopicPartition) => PartitionAnswer> {
  const topics = byTopic(batches, ({ partition, batch }) => ({ index: partition, records: [batch] }));
  const { responses } = yield* link.call(Produce, {
    acks: -1,
    timeoutMs: REPLICATION_PATIENCE_MS,
    topicData: topics.map(({ name, partitions }) => ({ name, partitionData: partitions })),
  });
  return answersOf(
    responses,
    ({ name, partitionResponses }) => [name, partitionResponses],
    ({ index }) => index,
  );
}

/** Writes the parcels of the flows that one broker of the target leads. A retry is never stored twice. */
export function* write(target: Side, link: BrokerLink, flows: readonly Flow[]): Task<Answer> {
  if (flows.some(({ writer }) => !writer)) {
    const identity = yield* askForProducerId(link);
    for (const flow of flows) flow.writer ??= { identity, sequence: 0 };
  }
  const batches = flows.flatMap(({ target, parcel, writer }) =>
    parcel && writer ? { ...target, batch: addressed(parcel, writer.identity, writer.sequence) } : [],
  );
  const answerFor = yield* produce(link, batches);
  return (flow) => {
    const { parcel, writer } = flow;
    const answer = answerFor(flow.target);
    if (!parcel || !writer) return;
    flow.writing.dueMs = target.session.process.nowMs();
    if (TOO_LARGE.includes(answer.errorCode) && parcel.count > 1) {
      flow.maxParcelBytes = Math.floor(Math.min(flow.maxParcelBytes, parcel.batch.length) / 2);
      flow.parcel = undefined;
    } else if (FORGOTTEN.includes(answer.errorCode) && writer.sequence > 0) flow.writer = undefined;
    else {
      check(answer, `Writing to ${partitionName(flow.target)}`);
      writer.sequence = (writer.sequence + parcel.count) & 0x7fffffff;
      flow.acknowledge(parcel, answer.baseOffset);
    }
  };
}
