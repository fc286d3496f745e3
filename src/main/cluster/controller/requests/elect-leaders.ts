import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { ElectLeaders } from '../../../protocol/messages/elect-leaders.ts';
import { NO_LEADER, type PartitionState } from '../../../storage/metadata-records.ts';
import { handler } from '../../requests/handler.ts';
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

export const electLeaders = handler(
  ElectLeaders,
  function* (controller: Controller, { electionType, topicPartitions }) {
    const { image } = controller;
    const kind = ELECTIONS[electionType];
    if (!kind) throw new KafkaError(ErrorCode.INVALID_REQUEST, `Unknown election type ${electionType}`);

    const elect = (
      change: Change,
      name: string,
      partition: number,
    ): { errorCode: number; errorMessage?: string } => {
      const topic = image.topics.get(name);
      const state = topic?.partitions[partition];
      if (!topic || !state) {
        const errorMessage = topic ? `No such partition as ${name}-${partition}` : `No such topic as ${name}`;
        return { errorCode: ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, errorMessage };
      }
      if (kind.isWon(state)) return NOT_NEEDED;
      return kind.isWon(change.changePartition(topic, partition, { election: kind.election }))
        ? { errorCode: ErrorCode.NONE }
        : kind.failure;
    };

    const asked =
      topicPartitions ??
      [...image.topics.values()].map(({ name, partitions }) => ({
        topic: name,
        partitions: [...partitions.keys()],
      }));
    return controller.commit((change) => ({
      replicaElectionResults: asked.map(({ topic, partitions }) => ({
        topic,
        partitionResult: partitions
          .map((partitionId) => ({ partitionId, ...elect(change, topic, partitionId) }))
          .filter(({ errorCode }) => topicPartitions ?? errorCode !== NOT_NEEDED.errorCode),
      })),
    }));
  },
);
