import { ErrorCode } from '../../protocol/errors.ts';
import type { PartitionState } from '../../storage/metadata-records.ts';
import type { BrokerLife, IsrVerdict } from '../controller/apis.ts';
import type { IsrProposals } from './isr-proposals.ts';
import type { Replica } from './replica.ts';

/** A leader's view of its ISR. The leader only proposes changes, one at a time; the controller decides. */
export class InSyncSet {
  committed: readonly number[];
  /** Whom the high watermark waits for: a newcomer counts from the proposal, a leaver until the answer. */
  maximal: readonly number[];
  readonly #replica: Replica;
  readonly #proposals: IsrProposals;
  readonly #onChanged: () => void;
  #partitionEpoch: number;
  #proposing = false;

  constructor(replica: Replica, proposals: IsrProposals, onChanged: () => void) {
    this.#replica = replica;
    this.#proposals = proposals;
    this.#onChanged = onChanged;
    this.committed = this.maximal = replica.state.isr;
    this.#partitionEpoch = replica.state.partitionEpoch;
  }

  /** The controller's word comes both by metadata and in its answers, in either order. */
  accept({ isr, partitionEpoch }: Pick<PartitionState, 'isr' | 'partitionEpoch'>): void {
    if (partitionEpoch <= this.#partitionEpoch) return;
    this.#partitionEpoch = partitionEpoch;
    this.committed = this.maximal = isr;
    this.#proposing = false;
  }

  proposeJoining(joining: BrokerLife): void {
    if (this.#proposing) return;
    this.maximal = [...this.committed, joining.brokerId];
    this.#propose(this.maximal, joining);
  }

  proposeShrinkingTo(isr: readonly number[]): void {
    if (!this.#proposing) this.#propose(isr);
  }

  #propose(isr: readonly number[], joining?: BrokerLife): void {
    const { topicId, partition } = this.#replica.ref;
    const { leaderEpoch } = this.#replica.state;
    const partitionEpoch = this.#partitionEpoch;
    this.#proposing = true;
    this.#proposals.submit({ topicId, partition, leaderEpoch, partitionEpoch, isr, joining }, (verdict) => {
      if (partitionEpoch === this.#partitionEpoch) this.#onVerdict(verdict);
    });
  }

  #onVerdict(verdict: IsrVerdict): void {
    if (verdict.errorCode === ErrorCode.NONE) {
      this.accept(verdict);
    } else if (verdict.errorCode === ErrorCode.INELIGIBLE_REPLICA) {
      this.maximal = this.committed;
      this.#proposing = false;
    } else {
      // Our view is stale, perhaps because an earlier try succeeded unheard. The metadata will settle it.
      return;
    }
    this.#onChanged();
  }
}
