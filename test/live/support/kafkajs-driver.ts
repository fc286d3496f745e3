import kafkajs from 'kafkajs';
import { inputRecords } from './input.ts';

const { CompressionTypes, Kafka, logLevel } = kafkajs;
const [action, bootstrap, topic, codec] = process.argv.slice(2);
const kafka = new Kafka({
  brokers: bootstrap.split(','),
  // A consumer retries a dead broker until it runs out of tries, and only then starts afresh.
  retry: { initialRetryTime: 100, maxRetryTime: 500, retries: action === 'consume' ? 3 : 200 },
  logLevel: logLevel.WARN,
  logCreator: () => (entry) => console.error(entry.log.message, entry.log.error ?? ''),
});

if (action === 'consume') {
  const consumer = kafka.consumer({
    groupId: topic,
    heartbeatInterval: 500,
    maxWaitTimeInMs: 200,
    // After starting afresh it waits out its former self, and it learns of a new leader only as its metadata ages.
    sessionTimeout: 6000,
    metadataMaxAge: 1000,
  });
  await consumer.connect();
  await consumer.subscribe({ topic, fromBeginning: true });
  await consumer.run({ eachMessage: async ({ message }) => console.log(`${message.key}:${message.value}`) });
} else {
  const transactional = action !== 'produce';
  let sends = 0;
  const producer = kafka.producer({
    // One partition for each send. When KafkaJS 2.2 retries a send, it skips the brokers that have answered, so
    // it drops the records of a partition that has since moved to one of them, and still reports success.
    createPartitioner: () => (call) => sends % call.partitionMetadata.length,
    ...(transactional && { transactionalId: topic, idempotent: true }),
  });
  await producer.connect();
  const sender = transactional ? await producer.transaction() : producer;
  const compression = codec === 'gzip' ? CompressionTypes.GZIP : CompressionTypes.None;
  for await (const messages of inputRecords()) {
    await sender.send({ topic, messages, compression, acks: -1 });
    sends++;
  }
  if (transactional) await sender[action]();
  await producer.disconnect();
}
