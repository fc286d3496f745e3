import type { RequestOf, ResponseDraftOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { eachPartition } from '../../../protocol/messages/common.ts';
import type { OffsetCommit } from '../../../protocol/messages/offset-commit.ts';
import type { Task } from '../../../runtime/task.ts';
import type { Producer } from '../../coordination/entry.ts';
import type { MetadataImage } from '../../metadata/image.ts';
import { errorCodeOf } from '../../requests/handler.ts';
import type { Committer } from '../group.ts';
import type { GroupRecord } from '../records.ts';
import type { GroupShard } from '../shard.ts';

type Topics = RequestOf<typeof OffsetCommit>['topics'];
type Results = ResponseDraftOf<typeof OffsetCommit>['topics'];

interface CommitRequest extends Omit<RequestOf<typeof OffsetCommit>, 'retentionTimeMs'> {
  readonly version: number;
  readonly clientId: string;
  /** -1 leaves it to the broker. */
  readonly retentionTimeMs: number;
  readonly producer?: Producer;
}

const FIRST_VERSION_WITH_GROUP_NOT_FOUND = 9;

/** Refuses the partitions that do not exist, whatever becomes of the rest. */
export function* commitKnownPartitions(
  metadata: MetadataImage,
  topics: Topics,
  commit: (known: Topics) => Task<Results>,
): Task<Results> {
  const select = (exists: boolean): Topics =>
    topics
      .map(({ name, partitions }) => ({
        name,
        partitions: partitions.filter(
          (each) => Boolean(metadata.partition(name, each.partitionIndex)) === exists,
        ),
      }))
      .filter(({ partitions }) => partitions.length > 0);
  const known = select(true);
  const refused = eachPartition(select(false), { errorCode: ErrorCode.UNKNOWN_TOPIC_OR_PARTITION });
  let results: Results;
  try {
    results = known.length > 0 ? yield* commit(known) : [];
  } catch (error) {
    results = eachPartition(known, { errorCode: errorCodeOf(error) });
  }
  return [...Map.groupBy([...refused, ...results], ({ name }) => name)].map(([name, parts]) => ({
    name,
    partitions: parts.flatMap(({ partitions }) => partitions),
  }));
}

export function commitOffsets(shard: GroupShard, request: CommitRequest): Task<Results> {
  const { process, settings } = shard.host;
  const { groupId, clientId, retentionTimeMs } = request;
  const checkPartition = admit(shard, request);
  const commitTimestamp = process.wallMs();
  const expireTimestamp = retentionTimeMs === -1 ? -1 : commitTimestamp + retentionTimeMs;
  const origin = { clientId, standalone: request.generationIdOrMemberEpoch < 0 && !request.producer };
  const records: GroupRecord[] = [];

  const accept = (topic: string, asked: Topics[number]['partitions'][number]): number => {
    const { partitionIndex: partition, committedOffset: offset } = asked;
    const topicId = shard.host.metadata.topics.get(topic)?.id;
    const metadata = asked.committedMetadata ?? '';
    if (!topicId) return ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    if (metadata.length > settings['offset.metadata.max.bytes']) return ErrorCode.OFFSET_METADATA_TOO_LARGE;
    checkPartition?.(topicId, partition);
    const leaderEpoch = Math.max(asked.committedLeaderEpoch, -1);
    const value = { offset, leaderEpoch, metadata, commitTimestamp, expireTimestamp, topicId };
    records.push({ type: 'offset', key: { groupId, topic, partition }, value, origin });
    return ErrorCode.NONE;
  };
  const results = request.topics.map(({ name, partitions }) => ({
    name,
    partitions: partitions.map((asked) => ({
      partitionIndex: asked.partitionIndex,
      errorCode: accept(name, asked),
    })),
  }));
  shard.write(records, request.producer);
  return shard.onceCommitted(results);
}

function admit(shard: GroupShard, request: CommitRequest) {
  const committer: Committer = {
    memberId: request.memberId,
    instanceId: request.groupInstanceId,
    generation: request.generationIdOrMemberEpoch,
    transactional: request.producer !== undefined,
    version: request.version,
  };
  const group = shard.group(request.groupId);
  // With no generation, a client uses the group only to store offsets, and its first commit creates it.
  if (committer.generation < 0 && (!group || group.state === 'Empty')) return undefined;
  if (group) return group.admitCommit(committer);
  const knowsNotFound = !committer.transactional && request.version >= FIRST_VERSION_WITH_GROUP_NOT_FOUND;
  throw new KafkaError(knowsNotFound ? ErrorCode.GROUP_ID_NOT_FOUND : ErrorCode.ILLEGAL_GENERATION);
}
