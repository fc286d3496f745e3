import type { GroupState, GroupStatus } from '../../../shared/cluster/groups.ts';
import { compareText } from '../../../shared/topic-partition.ts';
import type { Admin } from '../../client/admin/admin.ts';
import type { GroupListing } from '../../client/admin/groups.ts';
import { all, type Task } from '../../runtime/task.ts';
import type { Gaps } from './gaps.ts';

/** Each costs a few requests, so a cluster with more has them read in turns. */
const GROUPS_PER_LOOK = 20;
/** Of a group that nobody is looking at. */
const MAX_AGE_MS = 60_000;
/** Share and Streams groups keep their progress in other ways. Before Kafka 3.8 there is no type. */
const READABLE_TYPE = /^(classic|consumer|)$/i;

/** A real cluster's groups. */
export class GroupSurvey {
  readonly #admin: Admin;
  /** The one that was read longest ago comes first. It has no status if it could not be read. */
  readonly #groups = new Map<string, { status: GroupStatus | undefined; readAtMs: number }>();
  #listedCount = 0;

  constructor(admin: Admin) {
    this.#admin = admin;
  }

  get groups(): GroupStatus[] {
    return [...this.#groups.values()]
      .flatMap(({ status }) => status ?? [])
      .sort((a, b) => compareText(a.groupId, b.groupId));
  }

  get unreadCount(): number {
    return this.#listedCount - this.#groups.size;
  }

  /** The `urgent` ones do not wait for their turn. */
  *look(urgent: readonly string[], nowMs: number, gaps: Gaps): Task {
    const listings = yield* this.#admin.listGroups();
    const listed = new Map(
      listings.filter(({ groupType }) => READABLE_TYPE.test(groupType)).map((each) => [each.groupId, each]),
    );
    this.#listedCount = listed.size;
    for (const groupId of this.#groups.keys()) if (!listed.has(groupId)) this.#groups.delete(groupId);
    const unread = [...listed.keys()].filter((groupId) => !this.#groups.has(groupId));
    const aged = [...this.#groups].flatMap(([groupId, { status, readAtMs }]) =>
      !status || nowMs - readAtMs > MAX_AGE_MS ? groupId : [],
    );
    const due = [...new Set([...urgent, ...unread, ...aged])]
      .flatMap((groupId) => listed.get(groupId) ?? [])
      .slice(0, GROUPS_PER_LOOK);
    const statuses = yield* all(due.map((listing) => gaps.try(this.#read(listing))));
    due.forEach(({ groupId }, index) => {
      this.#groups.delete(groupId);
      this.#groups.set(groupId, { status: statuses[index], readAtMs: nowMs });
    });
  }

  *#read({ groupId, protocolType }: GroupListing): Task<GroupStatus> {
    const { type, state, assignor, coordinator, members, groupEpoch } =
      yield* this.#admin.describeGroup(groupId);
    const offsets = yield* this.#admin.listGroupOffsets(groupId);
    return {
      groupId,
      coordinatorId: coordinator.nodeId,
      type,
      state: state as GroupState,
      protocolType,
      assignor,
      generation: groupEpoch ?? -1,
      members: members.map(({ memberId, instanceId, clientId, assignment }) => ({
        memberId,
        instanceId,
        clientId,
        assignment: [...assignment],
      })),
      offsets: offsets.map(({ topic, partition, offset }) => ({ topic, partition, offset })),
    };
  }
}
