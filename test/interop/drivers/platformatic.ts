import { Consumer, Producer, stringDeserializers, stringSerializers } from '@platformatic/kafka';
import { inputRecords } from '../../live/support/input.ts';

const READ_COMMITTED = 1;
const [action, bootstrap, topic, option] = process.argv.slice(2);
const common = {
  clientId: 'platformatic',
  bootstrapBrokers: bootstrap.split(','),
  retries: 100,
  retryDelay: 200,
};

if (action === 'consume') {
  const consumer = new Consumer({
    ...common,
    groupId: topic,
    heartbeatInterval: 500,
    deserializers: stringDeserializers,
  });
  const stream = await consumer.consume({
    topics: [topic],
    mode: 'committed',
    fallbackMode: 'earliest',
    isolationLevel: READ_COMMITTED,
    maxWaitTime: 200,
    autocommit: 200,
  });
  for await (const { key, value } of stream) console.log(`${key}:${value}`);
} else {
  const transactional = action !== 'produce';
  const producer = new Producer({
    ...common,
    serializers: stringSerializers,
    compression: option,
    acks: -1,
    ...(transactional && { transactionalId: topic, idempotent: true }),
  });
  const sender = transactional ? await producer.beginTransaction() : producer;
  for await (const records of inputRecords())
    await sender.send({ messages: records.map((record) => ({ topic, ...record })) });
  if (transactional) await sender[action]();
  await producer.close();
}
