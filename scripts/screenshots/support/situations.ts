import type { App } from '../../../test/browser/app.ts';

/** Topics `calls` and `payments`, a producer that streams to the first, and a group of two that reads it. */
export async function startTraffic(app: App) {
  const value = '{"call": {{n}}, "seconds": {{random:600}}, "plan": "{{pick:prepaid|contract}}"}';
  await app.run(
    { type: 'topic.create', topic: 'calls', partitions: 3 },
    { type: 'topic.create', topic: 'payments', partitions: 2, settings: { 'segment.bytes': '4096' } },
    { type: 'producer.save', producer: { name: 'switchboard', topic: 'calls' } },
    {
      type: 'producer.start',
      name: 'switchboard',
      stream: { key: '{{phone}}', value, recordsPerSecond: 100 },
    },
  );
  for (const name of ['billing-1', 'billing-2']) {
    const consumer = { name, group: 'billing', topics: ['calls'], workMs: 12 };
    await app.run({ type: 'consumer.save', consumer }, { type: 'consumer.start', name });
  }
}

/** Loses five records of `payments` that only its leader had. Returns that broker, which is left dead. */
export async function loseRecords(app: App) {
  const { leader, replicas } = await app.partition('payments');
  const send = (number: number) => {
    const record = {
      key: `account-${7301 + number * 17}`,
      value: `{"cents": ${1250 + number * 345}}`,
      partition: 0,
    };
    return { type: 'producer.send', name: 'checkout', record };
  };
  const producer = { name: 'checkout', topic: 'payments' };
  await app.run(
    { type: 'producer.save', producer },
    ...[0, 1, 2].map(send),
    { type: 'producer.save', producer: { ...producer, settings: { acks: '1' } } },
    ...replicas.filter((id) => id !== leader).map((nodeId) => ({ type: 'net.stall', nodeId })),
    ...[3, 4, 5, 6, 7].map(send),
    { type: 'node.act', action: 'kill', nodeId: leader },
    { type: 'net.heal' },
  );
  await app.counter('Lost').getByText('5').waitFor();
  await app.run(send(8));
  return leader;
}
