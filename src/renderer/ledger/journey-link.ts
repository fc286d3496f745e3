import type { RecordAddress } from '../../shared/ledger/journey.ts';
import { hrefOf } from '../shell/route.ts';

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
