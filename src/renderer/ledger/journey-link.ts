import { hrefOf } from '../shell/route.ts';

export interface RecordAddress {
  readonly topic: string;
  readonly partition: number;
  readonly offset: number;
  /** Without it, the record that the log has at that offset now. */
  readonly leaderEpoch?: number | undefined;
}

export function journeyHref({ topic, partition, offset, leaderEpoch }: RecordAddress): string {
  return hrefOf(
    'ledger',
    'journeys',
    topic,
    partition,
    offset,
    ...(leaderEpoch === undefined ? [] : [leaderEpoch]),
  );
}

export function openJourney(record: RecordAddress): void {
  location.hash = journeyHref(record);
}
