import { emptyAssignment, inMemberOrder, partitionsOf, type Assignor } from './assignor.ts';

/** Cuts each topic into runs by itself, so the first members take the remainder of every topic. */
export const assignRange: Assignor = (members, partitionCounts) => {
  const assignment = emptyAssignment(members);
  const ordered = inMemberOrder(members);
  for (const [topic, count] of partitionCounts) {
    const rest = partitionsOf(topic, count);
    const readers = ordered.filter(({ topics }) => topics.includes(topic));
    readers.forEach(({ memberId }, index) => {
      assignment.get(memberId)?.push(...rest.splice(0, Math.ceil(rest.length / (readers.length - index))));
    });
  }
  return assignment;
};
