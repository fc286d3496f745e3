import type { Studio } from './support/studio.ts';

const calls = (more = {}) => [
  { type: 'topic.create', topic: 'calls', partitions: 3 },
  { type: 'producer.save', producer: { name: 'switchboard', topic: 'calls', ...more } },
];

export async function partitioner({ app, shoot, peek }: Studio) {
  await app.go('Producers');
  await shoot('producers-empty');
  await app.run(...calls());
  await app.send('13512345678', 'ring');
  await app.find('link', 'Journey').waitFor();
  await shoot('producer-default');
  await app.pick('Partitioner', 'Your own');
  await app.typeCode('function partition(topic, key) {\n  return Number(key.slice(0, 3)) % 4;\n}');
  await app.send('13512345678', '{"seconds": 42}');
  await app.find('region', 'Send').getByRole('alert').waitFor();
  await shoot('producer-error');
  await app.choose('Templates', 'Hot-key salting');
  await app.submit('Replace');
  await app.pick('What to send', 'Stream');
  await app.choose('Examples', 'JSON clicks');
  await app.fill({ 'Records a second': 200 }, app.page);
  await app.click('Start stream');
  await shoot('producer');
  await peek('producer-settings', app.click('Settings'));
}

export async function stages({ app, shoot }: Studio) {
  await app.run(
    ...calls({ settings: { 'linger.ms': '4000', 'batch.size': '2000', 'transactional.id': 'billing' } }),
  );
  await app.go('Producers');
  await app.fill({ Key: '42', Value: 'call 13512345678' }, app.find('region', 'Send'));
  await app.openStage('Interceptors');
  await app.click('Add interceptor');
  await app.find('button', 'Remove interceptor 1').waitFor();
  await app.click('Add interceptor');
  await shoot('producer-interceptors');
  await app.openStage('Serializers');
  await app.pick('Value serializer', 'Your own');
  await shoot('producer-serializers');
  const stream = { key: '{{skewed:20}}', recordsPerSecond: 30, commitEvery: 100_000 };
  await app.run({ type: 'producer.start', name: 'switchboard', stream });
  await app.find('group', 'Acknowledged').getByText(/\d\d/).waitFor();
  await app.run({ type: 'net.cut', from: 'switchboard', to: 0 });
  for (const stage of ['Accumulator', 'Sender', 'Outcomes']) {
    await app.openStage(stage);
    await shoot(`producer-${stage.toLowerCase()}`);
  }
}
