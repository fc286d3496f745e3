import { ErrorCode } from '../../../protocol/errors.ts';
import type { MetadataImage } from '../../metadata/image.ts';

/** Tells a client that came to the wrong broker where to go, which saves it a Metadata request (KIP-951). */
export class LeaderHints {
  readonly nodeEndpoints: { nodeId: number; host: string; port: number; rack: string }[] = [];
  readonly #image: MetadataImage;

  constructor(image: MetadataImage) {
    this.#image = image;
  }

  for(
    topic: string,
    partition: number,
    errorCode: number,
  ): { leaderId: number; leaderEpoch: number } | undefined {
    const misdirected =
      errorCode === ErrorCode.NOT_LEADER_OR_FOLLOWER || errorCode === ErrorCode.FENCED_LEADER_EPOCH;
    const state = misdirected ? this.#image.partition(topic, partition) : undefined;
    if (!state) return undefined;
    const leader = this.#image.brokers.get(state.leader);
    if (leader && !this.nodeEndpoints.some(({ nodeId }) => nodeId === leader.id)) {
      this.nodeEndpoints.push({ nodeId: leader.id, host: leader.host, port: leader.port, rack: leader.rack });
    }
    return { leaderId: state.leader, leaderEpoch: state.leaderEpoch };
  }
}
