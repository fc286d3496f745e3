import type { Disk } from '../../runtime/disk.ts';
import { tryWrite } from './failures.ts';

const MARKER = '.kafka_cleanshutdown';
/** The marker for a full disk: an empty file, with the broker epoch after this in its name. */
const ROOMLESS_MARKER = `${MARKER}-epoch-`;

/** Proof that a broker had flushed every record when it stopped. */
export interface CleanStop {
  readonly brokerEpoch: number;
  /** False if the disk was full, which leaves the checkpoints as they were at some earlier time. */
  readonly checkpointed: boolean;
}

export function leaveMarker(disk: Disk, { brokerEpoch, checkpointed }: CleanStop): void {
  if (checkpointed && tryWrite(() => disk.replace(MARKER, JSON.stringify({ version: 0, brokerEpoch }))))
    return;
  tryWrite(() => disk.createEmpty(ROOMLESS_MARKER + brokerEpoch));
}

/** Removes it, so that it vouches for one start only. */
export function takeMarker(disk: Disk): CleanStop | undefined {
  const epoch = /"brokerEpoch":(-?\d+)/.exec(disk.readWhole(MARKER)?.toString() ?? '')?.[1];
  const roomless = disk.list('').find((name) => name.startsWith(ROOMLESS_MARKER));
  disk.delete(MARKER);
  if (roomless === undefined)
    return epoch === undefined ? undefined : { brokerEpoch: Number(epoch), checkpointed: true };
  disk.delete(roomless);
  return { brokerEpoch: Number(roomless.slice(ROOMLESS_MARKER.length)), checkpointed: false };
}
