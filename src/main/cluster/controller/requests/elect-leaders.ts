import { partitionName } from '../../../../shared/topic-partition.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { ElectLeaders } from '../../../protocol/messages/elect-leaders.ts';
import { NO_LEADER, type PartitionState } from '../../../storage/metadata-records.ts';
import { attempt, handler, invalidRequest } from '../../requests/handler.ts';
import type { Topic } from '../../metadata/image.ts';
import type { Change } from '../change.ts';
import type { Controller } from '../controller.ts';

const ELECTIONS = [
  {
    election: 'preferred',
    isWon: (state: PartitionState) => state.leader === state.replicas[0],
    failure: {
      errorCode: ErrorCode.PREFERRED_LEADER_NOT_AVAILABLE,
      errorMessage: 'The preferred leader was not available.',
    },
  },
  {
    election: 'unclean',
    isWon: (state: PartitionState) => state.leader !== NO_LEADER,
    failure: {
      errorCode: ErrorCode.ELIGIBLE_LEADERS_NOT_AVAILABLE,
      errorMessage: 'Eligible topic partition leaders are not available.',
    },
  },
] as const;

const NOT_NEEDED = {
  errorCode: ErrorCode.ELECTION_NOT_NEEDED,
  errorMessage: 'Leader election not needed for topic partition.',
};

type Kind = (typeof ELECTIONS)[number];

export const electLeaders = handler(ElectLeaders, function* (controller: Controller, request) {
  const { electionType, topicPartitions } = request;
  const { topics } = controller.image;
  const kind = ELECTIONS[electionType];
  if (!kind) throw invalidRequest(`Unknown election type ${electionType}`);

  const needingElection = ({ name, partitions }: Topic) => ({
    topic: name,
    partitions: partitions.flatMap((state, partition) => (kind.isWon(state) ? [] : partition)),
  });
  const asked = topicPartitions ?? [...topics.values()].map(needingElection);
  return controller.commit((change) => ({
    replicaElectionResults: asked.map(({ topic, partitions }) => ({
      topic,
      partitionResult: partitions.map((partitionId) => ({
        partitionId,
        ...attempt(() => elect(change, kind, topics.get(topic) ?? unknown(`topic as ${topic}`), partitionId)),
      })),
    })),
  }));
});

function elect(change: Change, { election, isWon, failure }: Kind, topic: Topic, partition: number): object {
  const state =
    topic.partitions[partition] ?? unknown(`partition as ${partitionName({ topic: topic.name, partition })}`);
  if (isWon(state)) return NOT_NEEDED;
  return isWon(change.changePartition(topic, partition, { election })) ? {} : failure;
}

function unknown(what: string): never {
  throw new KafkaError(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, `No such ${what}`);
}
