import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { QUICK_FENCING, test, textOf } from './fixture.ts';

test('a damaged replica names its file, and is rebuilt from the leader', async ({ open }) => {
  const app = await open({ settings: QUICK_FENCING });
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1 },
    { type: 'producer.save', producer: { name: 'writer', topic: 'orders' } },
    ...['first', 'middle', 'last'].map((value) => ({
      type: 'producer.send',
      name: 'writer',
      record: { value },
    })),
  );
  const nodeId = (await app.partition('orders')).replicas[1];
  const broker = app.find('article', `Broker ${nodeId}`);
  await app.click('Kill', broker);
  await textOf(broker).toContain('Killed');
  const file = join(app.served.dataDir, `cluster/broker-${nodeId}/orders-0/00000000000000000000.log`);
  writeFileSync(file, readFileSync(file, 'latin1').replace('middle', 'muddle'), 'latin1');

  await app.click('Start', broker);
  await textOf(broker).toMatch(/orders-0 is offline.*00000000000000000000\.log/s);
  await app.click('Rebuild from the leader…');
  await app.submit('Rebuild');
  await textOf(app.find('group', 'orders-0 Follower', broker)).toMatch(
    /-0\s+Follower\s+e0\s+End\s+3\s+HW\s+3/,
  );
});
