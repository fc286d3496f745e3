import type { RequestOf, ResponseDraftOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import type { JoinGroup } from '../../../protocol/messages/join-group.ts';
import type { SyncGroup } from '../../../protocol/messages/sync-group.ts';
import type { MemberIdentity } from '../group.ts';
import { mostCommon } from '../vote.ts';

export type JoinRequest = RequestOf<typeof JoinGroup>;
export type JoinResponse = ResponseDraftOf<typeof JoinGroup>;
export type SyncRequest = RequestOf<typeof SyncGroup>;
export type SyncResponse = ResponseDraftOf<typeof SyncGroup>;

/** In the member's order of preference. The metadata is the clients' own business. */
export type Protocols = JoinRequest['protocols'];

export const NO_BYTES = Buffer.alloc(0);

export interface ClassicMember extends MemberIdentity {
  readonly clientId: string;
  readonly clientHost: string;
  /** Changed through the roster, which counts them. */
  protocols: Protocols;
  sessionTimeoutMs: number;
  rebalanceTimeoutMs: number;
  assignment: Buffer;
}

export function metadataOf(member: ClassicMember, protocol: string | null): Buffer {
  return member.protocols.find(({ name }) => name === protocol)?.metadata ?? NO_BYTES;
}

/** The members of a classic group. */
export class Roster {
  readonly #members = new Map<string, ClassicMember>();
  readonly #byInstanceId = new Map<string, ClassicMember>();
  readonly #supporters = new Map<string, number>();

  get size(): number {
    return this.#members.size;
  }

  all(): ClassicMember[] {
    return [...this.#members.values()];
  }

  get(memberId: string): ClassicMember | undefined {
    return this.#members.get(memberId);
  }

  staticMember(instanceId: string | null): ClassicMember | undefined {
    return instanceId === null ? undefined : this.#byInstanceId.get(instanceId);
  }

  /** Throws KafkaError for a stranger, or for a static member whose place a newer process took (KIP-345). */
  identify({ memberId, instanceId }: MemberIdentity): ClassicMember {
    const member = instanceId === null ? this.get(memberId) : this.staticMember(instanceId);
    if (!member) throw new KafkaError(ErrorCode.UNKNOWN_MEMBER_ID);
    if (member.memberId !== memberId) throw new KafkaError(ErrorCode.FENCED_INSTANCE_ID);
    return member;
  }

  add(member: ClassicMember): void {
    this.#members.set(member.memberId, member);
    if (member.instanceId !== null) this.#byInstanceId.set(member.instanceId, member);
    this.#count(member.protocols, 1);
  }

  remove(member: ClassicMember): void {
    this.#members.delete(member.memberId);
    if (member.instanceId !== null) this.#byInstanceId.delete(member.instanceId);
    this.#count(member.protocols, -1);
  }

  setProtocols(member: ClassicMember, protocols: Protocols): void {
    this.#count(member.protocols, -1);
    member.protocols = protocols;
    this.#count(protocols, 1);
  }

  allSupport(protocol: string): boolean {
    return (this.#supporters.get(protocol) ?? 0) === this.size;
  }

  /** Each member votes for its favourite among the protocols that all support. */
  electProtocol(): string | null {
    const votes = this.all().flatMap(
      ({ protocols }) => protocols.find(({ name }) => this.allSupport(name)) ?? [],
    );
    return mostCommon(votes.map(({ name }) => name)) ?? null;
  }

  #count(protocols: Protocols, change: number): void {
    for (const name of new Set(protocols.map(({ name }) => name))) {
      const count = (this.#supporters.get(name) ?? 0) + change;
      if (count > 0) this.#supporters.set(name, count);
      else this.#supporters.delete(name);
    }
  }
}
