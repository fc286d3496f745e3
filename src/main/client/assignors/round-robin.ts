import { allPartitions, emptyAssignment, inMemberOrder, type Assignor } from './assignor.ts';

/** Deals the partitions of all topics like cards. A member that does not read the topic misses its turn. */
export const assignRoundRobin: Assignor = (members, partitionCounts) => {
  const assignment = emptyAssignment(members);
  const circle = inMemberOrder(members);
  for (const partition of allPartitions(partitionCounts)) {
    const turn = circle.findIndex(({ topics }) => topics.includes(partition.topic));
    const member = circle[turn];
    if (member) assignment.get(member.memberId)?.push(partition);
    circle.push(...circle.splice(0, turn + 1));
  }
  return assignment;
};
