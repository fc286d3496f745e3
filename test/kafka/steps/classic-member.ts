import { ConsumerProtocolSubscription } from '../../../src/main/protocol/consumer-protocol.ts';
import { ErrorCode } from '../../../src/main/protocol/errors.ts';
import { Heartbeat } from '../../../src/main/protocol/messages/heartbeat.ts';
import { JoinGroup } from '../../../src/main/protocol/messages/join-group.ts';
import { LeaveGroup } from '../../../src/main/protocol/messages/leave-group.ts';
import { SyncGroup } from '../../../src/main/protocol/messages/sync-group.ts';
import { Group } from './group.ts';
import { Topic } from './topic.ts';

export function protocolsNamed(...names: string[]) {
  return names.map((name) => ({ name, metadata: Buffer.from(`for ${name}`) }));
}

/** What a real consumer joins with. */
export function subscribedTo(topic: Topic, fields = {}) {
  const metadata = ConsumerProtocolSubscription.encode({ topics: [topic.name], ...fields });
  return { protocolType: 'consumer', protocols: [{ name: 'range', metadata }] };
}

/** A member of a classic group, driven one request at a time. Its name is its client id. */
export class ClassicMember {
  readonly name: string;
  memberId = '';
  generationId = -1;
  #protocol = { protocolType: 'referee', protocolName: 'range' };
  readonly #group: Group;
  readonly #joinFields;

  constructor(group: Group, name: string, joinFields = {}) {
    this.#group = group;
    this.name = name;
    this.#joinFields = joinFields;
  }

  get identity() {
    const { memberId, generationId } = this;
    const { groupInstanceId = null } = this.#joinFields;
    return {
      clientId: this.name,
      memberId,
      groupInstanceId,
      generationId,
      generationIdOrMemberEpoch: generationId,
    };
  }

  async joinOnce(fields = {}) {
    const response = await this.#group.call(JoinGroup, {
      sessionTimeoutMs: 60_000,
      rebalanceTimeoutMs: 60_000,
      protocolType: 'referee',
      protocols: protocolsNamed('range'),
      ...this.identity,
      ...this.#joinFields,
      ...fields,
    });
    if (response.errorCode === ErrorCode.NONE) {
      this.generationId = response.generationId;
      this.#protocol = {
        protocolType: response.protocolType ?? 'referee',
        protocolName: response.protocolName,
      };
    }
    if ([ErrorCode.NONE, ErrorCode.MEMBER_ID_REQUIRED].includes(response.errorCode)) {
      this.memberId = response.memberId;
    }
    return response;
  }

  /** Joins again at once if it is first given an id. Resolves when the coordinator ends the round. */
  async join(fields = {}) {
    const response = await this.joinOnce(fields);
    return response.errorCode === ErrorCode.MEMBER_ID_REQUIRED ? this.joinOnce(fields) : response;
  }

  /** A leader passes the members to which it gives something. */
  sync(members: ClassicMember[] = [], fields = {}) {
    const assignments = members.map(({ memberId, name }) => ({
      memberId,
      assignment: Buffer.from(`to ${name}`),
    }));
    return this.#group.call(SyncGroup, { ...this.identity, ...this.#protocol, assignments, ...fields });
  }

  heartbeat(fields = {}) {
    return this.#group.call(Heartbeat, { ...this.identity, ...fields });
  }

  leave(fields = {}) {
    const identity = { ...this.identity, ...fields };
    return this.#group.call(LeaveGroup, { ...identity, members: [{ ...identity }] });
  }

  commit(topic: Topic, offset: number, fields = {}) {
    return this.#group.commit(topic, offset, { ...this.identity, ...fields });
  }
}

/** Takes the group through one whole rebalance for each member, so that the first leads. */
export async function formGroup(group: Group, joinFieldsByName: Record<string, object>) {
  const members: ClassicMember[] = [];
  for (const [name, joinFields] of Object.entries(joinFieldsByName)) {
    const newcomer = new ClassicMember(group, name, joinFields);
    const joining = newcomer.join();
    if (members.length > 0) await group.untilState('PreparingRebalance', members.length + 1);
    await Promise.all([joining, ...members.map((member) => member.join())]);
    members.push(newcomer);
    for (const member of members) await member.sync(member === members[0] ? members : []);
  }
  return members;
}
