export const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

export const QUICK_CONSUMER = {
  'auto.offset.reset': 'earliest',
  'session.timeout.ms': '2000',
  'heartbeat.interval.ms': '200',
};

/** One partition of ten records and a consumer of it, set up behind the page's back, with the consumer's screen open. */
export async function withTenRecords(app, consumer) {
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 1 },
    { type: 'producer.save', producer: { name: 'writer', topic: 'orders' } },
    ...range(1, 11).map((number) => ({
      type: 'producer.send',
      name: 'writer',
      record: { value: `record ${number}` },
    })),
    {
      type: 'consumer.save',
      consumer: {
        name: 'reader',
        group: 'readers',
        topics: ['orders'],
        settings: QUICK_CONSUMER,
        ...consumer,
      },
    },
  );
  await app.go('Consumers');
}

export async function marks(app) {
  const [fetched, processed, committed] = await Promise.all(
    ['Fetched', 'Processed', 'Committed'].map((name) => app.find('status', name).innerText()),
  );
  return { fetched, processed, committed };
}

/** Oldest first. */
export async function sink(app) {
  const rows = (await app.rows('Sink rows')).toReversed();
  const offsets = (some) => some.map(([, offset]) => Number(offset));
  return {
    offsets: offsets(rows),
    duplicates: offsets(rows.filter((cells) => cells.at(-1).endsWith('Duplicate'))),
  };
}
