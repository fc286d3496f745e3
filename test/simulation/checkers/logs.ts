import { readRecords } from '../../../src/main/protocol/records/reader.ts';
import type { SimCluster } from '../../support/sim-cluster.ts';

/** A batch as its header on the disk describes it. */
export function storedBatches(sim: SimCluster, brokerId: number, topic: string, partition: number) {
  return sim.batchesOnDisk(brokerId, topic, partition).map((bytes) => {
    const offset = Number(bytes.readBigInt64BE(0));
    const attributes = bytes.readInt16BE(21);
    return {
      bytes,
      offset,
      endOffset: offset + bytes.readInt32BE(23) + 1,
      leaderEpoch: bytes.readInt32BE(12),
      isTransactional: (attributes & 0x10) !== 0,
      isMarker: (attributes & 0x20) !== 0,
      producerId: Number(bytes.readBigInt64BE(43)),
      producerEpoch: bytes.readInt16BE(51),
      baseSequence: bytes.readInt32BE(53),
    };
  });
}

export interface LoggedRecord {
  readonly topic: string;
  readonly partition: number;
  readonly leaderEpoch: number;
  readonly offset: number;
  readonly value: string;
  /** Its producer's first batch here in that epoch was overtaken, and the leader took the later one on trust. */
  readonly beganOutOfSequence: boolean;
  fate: 'visible' | 'aborted' | 'open';
}

/** Every record that the leaders of these topics hold, in order, with the fate that its marker gave it. */
export function finalRecords(sim: SimCluster, topics: readonly string[]): LoggedRecord[] {
  const statuses = sim.cluster.status().topics.filter(({ name }) => topics.includes(name));
  return statuses.flatMap(({ name: topic, partitions }) =>
    partitions.flatMap(({ partition, leader }) => {
      const open = new Map<number, LoggedRecord[]>();
      const firstSequences = new Map<string, number>();
      return storedBatches(sim, leader, topic, partition).flatMap(
        ({ bytes, leaderEpoch, isTransactional, isMarker, producerId, producerEpoch, baseSequence }) => {
          if (isMarker) {
            const committed = readRecords(bytes)[0].key.readInt16BE(2) === 1;
            for (const record of open.get(producerId) ?? []) record.fate = committed ? 'visible' : 'aborted';
            open.delete(producerId);
            return [];
          }
          const stream = `${producerId}/${producerEpoch}`;
          if (!firstSequences.has(stream)) firstSequences.set(stream, baseSequence);
          const beganOutOfSequence = firstSequences.get(stream) > 0;
          const fate = isTransactional ? 'open' : 'visible';
          const records = readRecords(bytes).map(({ offset, value }): LoggedRecord => ({
            topic,
            partition,
            leaderEpoch,
            offset,
            value: String(value),
            beganOutOfSequence,
            fate,
          }));
          if (isTransactional) open.set(producerId, [...(open.get(producerId) ?? []), ...records]);
          return records;
        },
      );
    }),
  );
}

export const nameOf = ({
  topic,
  partition,
  leaderEpoch,
  offset,
}: Omit<LoggedRecord, 'fate' | 'value' | 'beganOutOfSequence'>) =>
  `${topic}-${partition} epoch ${leaderEpoch} offset ${offset}`;
