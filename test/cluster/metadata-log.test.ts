import { expect, test } from 'vitest';
import { MetadataLog } from '../../src/main/cluster/controller/metadata-log.ts';
import { MetadataStore } from '../../src/main/storage/metadata-store.ts';

/** How many changes a broker can be behind, and still be sent them rather than a snapshot. */
function changesKept(recordsInEach: number): number {
  const store = new MetadataStore(':memory:');
  store.create({ clusterId: 'c', combined: false, basePort: 0, brokerCount: 0, settings: {} }, []);
  const log = new MetadataLog(store);
  for (let change = 0; change < 300; change++)
    log.append(
      Array.from({ length: recordsInEach }, () => ({ type: 'producer-ids', nextProducerId: change })),
    );
  let behind = 0;
  while (!log.since(log.image.offset - behind - 1).snapshot) behind++;
  expect(log.since(log.image.offset - behind).records).toHaveLength(behind * recordsInEach);
  store.close();
  return behind;
}

test('the controller keeps fewer past changes the larger they are, but always the last few', () => {
  expect([1, 20, 200].map(changesKept)).toEqual([256, 50, 8]);
});
