import { ErrorCode } from '../../../protocol/errors.ts';
import { handler } from '../../requests/handler.ts';
import { AlterPartition, type BrokerLife, type IsrProposal, type IsrVerdict } from '../apis.ts';
import type { Change } from '../change.ts';
import type { Controller } from '../controller.ts';

/** KIP-497: a leader's proposal counts only if it was made from the partition's present state. */
export const alterPartition = handler(AlterPartition, function* (controller: Controller, request) {
  controller.membership.verified(request);
  const verdicts = controller.commit((change) =>
    request.proposals.map((proposal) => judge(controller, change, request.brokerId, proposal)),
  );
  return { errorCode: ErrorCode.NONE, verdicts };
});

function judge({ image }: Controller, change: Change, leader: number, proposal: IsrProposal): IsrVerdict {
  const refuse = (errorCode: number): IsrVerdict => ({ errorCode, isr: [], partitionEpoch: -1 });
  const { partition, joining } = proposal;
  const topic = image.topicsById.get(proposal.topicId);
  const state = topic?.partitions[partition];
  if (!topic || !state) return refuse(ErrorCode.UNKNOWN_TOPIC_ID);
  if (state.leader !== leader || state.leaderEpoch !== proposal.leaderEpoch)
    return refuse(ErrorCode.FENCED_LEADER_EPOCH);
  if (state.partitionEpoch !== proposal.partitionEpoch) return refuse(ErrorCode.INVALID_UPDATE_VERSION);
  const mayJoin = ({ brokerId, brokerEpoch }: BrokerLife): boolean =>
    change.isActive(brokerId) && image.brokers.get(brokerId)?.epoch === brokerEpoch;
  if (joining && !mayJoin(joining)) return refuse(ErrorCode.INELIGIBLE_REPLICA);
  const after = change.changePartition(topic, partition, { isr: proposal.isr });
  // The change finished a reassignment, which the leader must learn whole, from the metadata.
  if (after.replicas !== state.replicas) return refuse(ErrorCode.NEW_LEADER_ELECTED);
  return { errorCode: ErrorCode.NONE, isr: after.isr, partitionEpoch: after.partitionEpoch };
}
