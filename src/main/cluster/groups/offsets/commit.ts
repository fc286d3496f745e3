import type { RequestOf, ResponseDraftOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { eachPartition } from '../../../protocol/messages/common.ts';
import type { OffsetCommit } from '../../../protocol/messages/offset-commit.ts';
import type { Task } from '../../../runtime/task.ts';
import type { Producer } from '../../coordination/shard.ts';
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
  const { metadata, process, settings } = shard.host;
  const { groupId, clientId, retentionTimeMs } = request;
  const checkPartition = admit(shard, request);
  const commitTimestamp = process.wallMs();
  const expireTimestamp = retentionTimeMs === -1 ? -1 : commitTimestamp + retentionTimeMs;
  const records: GroupRecord[] = [];
  const results = request.topics.map(({ name: topic, partitions }) => ({
    name: topic,
    partitions: partitions.map(
      ({ partitionIndex, committedOffset, committedLeaderEpoch, committedMetadata }) => {
        const topicId = metadata.topics.get(topic)?.id;
        if (!topicId) return { partitionIndex, errorCode: ErrorCode.UNKNOWN_TOPIC_OR_PARTITION };
        if ((committedMetadata?.length ?? 0) > settings['offset.metadata.max.bytes'])
          return { partitionIndex, errorCode: ErrorCode.OFFSET_METADATA_TOO_LARGE };
        checkPartition?.(topicId, partitionIndex);
        records.push({
          type: 'offset',
          key: { groupId, topic, partition: partitionIndex },
          value: {
            offset: committedOffset,
            leaderEpoch: Math.max(committedLeaderEpoch, -1),
            metadata: committedMetadata ?? '',
            commitTimestamp,
            expireTimestamp,
            topicId,
          },
          origin: { clientId },
        });
        return { partitionIndex };
      },
    ),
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
