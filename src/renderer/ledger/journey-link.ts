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

/** The reverse of `journeyHref`, from the route's path. */
export function addressIn([, topic, ...rest]: readonly string[]): RecordAddress | undefined {
  const [partition, offset, leaderEpoch] = rest.map(Number);
  if (topic === undefined || partition === undefined || offset === undefined) return undefined;
  return { topic, partition, offset, leaderEpoch };
}
