import { RACK_AWARE_SELECTOR } from '../../../shared/settings/broker.ts';
import type { Leader } from './leader.ts';

/** The follower in its own rack that a consumer should read from instead, if there is one (KIP-392). */
export function preferredReadReplica(
  leader: Leader,
  clientRack: string,
  fetchOffset: number,
): number | undefined {
  const { rack, configs, metadata } = leader.replica.host;
  if (clientRack === '' || clientRack === rack) return undefined;
  if (configs.broker['replica.selector.class'] !== RACK_AWARE_SELECTOR) return undefined;
  const [best] = [...leader.followers]
    .filter(([id, { logStartOffset, logEndOffset }]) => {
      const covers = logStartOffset <= fetchOffset && fetchOffset <= logEndOffset;
      return covers && leader.isr.committed.includes(id) && metadata.brokers.get(id)?.rack === clientRack;
    })
    .sort(
      ([aId, a], [bId, b]) =>
        b.logEndOffset - a.logEndOffset || b.lastCaughtUpMs - a.lastCaughtUpMs || bId - aId,
    );
  return best?.[0];
}
