import type { Studio } from './support/studio.ts';

export async function partitioner({ app, shoot, peek }: Studio) {
  await app.go('Producers');
  await shoot('producers-empty');
  await app.run(
    { type: 'topic.create', topic: 'calls', partitions: 3 },
    { type: 'producer.save', producer: { name: 'switchboard', topic: 'calls' } },
  );
  await app.go('Producers');
  await shoot('producer-default');
  await app.pick('Partitioner', 'Your own');
  await app.typeCode('function partition(topic, key) {\n  return Number(key.slice(0, 3)) % 4;\n}');
  await app.send('13512345678', '{"seconds": 42}');
  await app.find('region', 'Send').getByRole('alert').waitFor();
  await shoot('producer-error');
  await app.choose('Templates', 'Phone prefix');
  await app.pick('What to send', 'Stream');
  await app.click('Header');
  const value = '{"call": {{n}}, "seconds": {{random:600}}, "plan": "{{pick:prepaid|contract}}"}';
  const fields = {
    Value: value,
    'Records a second': 200,
    'Name of header 1': 'source',
    'Value of header 1': 'mobile',
  };
  await app.fill(fields, app.find('region', 'Send'));
  await app.click('Start stream');
  await shoot('producer');
  await peek('producer-settings', app.click('Settings'));
}
