import { partitionName } from '../../../shared/topic-partition.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { inspect, peek } from '../../storage/log/inspection.ts';
import type { ClusterTerminal } from '../../tools/dump-log.ts';
import { TerminalError } from '../../tools/line/refusal.ts';
import { heldLog } from '../records/log-source.ts';
import { READ_BYTES } from '../records/source.ts';

const SEGMENT = /(?:^|\/)(?:broker-(\d+)\/)?([\w.-]{1,249})-(\d+)\/(\d{20})\.log$/;

/** The path is only a name for a segment of this cluster: the leader's, unless it names a broker's folder. */
export function openSegment(cluster: Cluster, path: string): ReturnType<ClusterTerminal['openSegment']> {
  const [, broker, topic, partition, base] = SEGMENT.exec(path) ?? [];
  if (topic === undefined)
    throw new TerminalError(`${path} names no segment. Write it as in orders-0/00000000000000000000.log.`);
  const brokerId = broker === undefined ? undefined : Number(broker);
  const { log } = heldLog(cluster, { topic, partition: Number(partition), brokerId });
  const { segments } = log.local;
  const segment = segments.find(({ baseOffset }) => baseOffset === Number(base));
  if (!segment)
    throw new TerminalError(
      `${partitionName(log)} has no such segment. Its first starts at offset ${segments[0]?.baseOffset}, and its last at ${segments.at(-1)?.baseOffset}.`,
    );

  const { baseOffset, endOffset } = segment;
  const reads = (function* () {
    for (let offset = baseOffset; offset < Math.min(endOffset, segment.endOffset);) {
      const { chunks, nextOffset } = inspect(() => peek(log, segment, offset, READ_BYTES));
      yield chunks;
      offset = nextOffset;
    }
  })();
  return { baseOffset, reads };
}
