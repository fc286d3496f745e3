import { setTimeout as sleep } from 'node:timers/promises';
import { setConfig } from '../../steps/admin.ts';
import { idempotentProducer, transactionalProducer } from '../../steps/producer.ts';
import { batchOf } from '../../steps/records.ts';
import { createTopic, EARLIEST, Topic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee();

const DAY_MS = 86_400_000;
/** Several runs of retention and of the cleaner. */
const A_WHILE_MS = 1200;
/** A record that is a second later than its segment's first starts a new one. */
const COMPACTED = { 'cleanup.policy': 'compact', 'segment.ms': 1000, 'min.cleanable.dirty.ratio': 0 };
const ROLL = { key: 'roll', value: 'x', timestampMs: 10_000 };

const keyed = (...pairs: string[]) =>
  pairs.map((pair) => pair.split('=')).map(([key, value]) => ({ key, value: value || null }));
const oneReplica = (stage: Stage, configs) => createTopic(stage, { replicas: [[0]], configs });
const untilStart = (stage: Stage, topic: Topic, offset: number) =>
  stage.until(
    () => topic.offsetAt(EARLIEST),
    (earliest) => earliest.offset >= offset,
  );
const untilGone = (stage: Stage, topic: Topic, record: string) =>
  stage.until(
    () => topic.read(),
    (records) => !records.includes(record),
  );

agree('retention by time takes whole segments, and stops at the first that is young', async (stage) => {
  const topic = await oneReplica(stage, { 'segment.ms': DAY_MS });
  const daysAgo = (days: number) => ({ value: `${days}`, timestampMs: Date.now() - days * DAY_MS });
  await topic.fill([9, 8.5, 5.4, 4.6, 2, 9].map(daysAgo));
  await setConfig(stage, topic, 'retention.ms', String(5 * DAY_MS));
  await untilStart(stage, topic, 1);
  await sleep(A_WHILE_MS);
  stage.see('kept', await topic.read(2), ['2:5.4', '3:4.6', '4:2', '5:9']);
  stage.see('a consumer left behind', await topic.fetch(1), 'OFFSET_OUT_OF_RANGE');
});

agree('the active segment expires too, and offsets go on', async (stage) => {
  const topic = await createTopic(stage);
  await topic.fill(['a', 'b']);
  await setConfig(stage, topic, 'retention.ms', '1000');
  stage.see('start', await untilStart(stage, topic, 1), { offset: 2 });
  stage.see('next write', await topic.produce([{ value: 'c', timestampMs: Date.now() + 600_000 }]), {
    baseOffset: 2,
  });
});

agree('retention by size never leaves less than retention.bytes', async (stage) => {
  const topic = await oneReplica(stage, { 'segment.bytes': 2 ** 20 });
  await topic.fill(Array.from({ length: 7 }, () => 'x'.repeat(400_000)));
  await setConfig(stage, topic, 'retention.bytes', '1000000');
  await untilStart(stage, topic, 1);
  await sleep(A_WHILE_MS);
  stage.see('start', await topic.offsetAt(EARLIEST), { offset: 4 });
  stage.see('size', await topic.sizeBytes());
});

agree(
  "compaction keeps each key's last record at its offset, and spares the active segment",
  async (stage) => {
    const topic = await oneReplica(stage, COMPACTED);
    await topic.fill([...keyed('a=1', 'b=1', 'a=2', 'c=1', 'b=2'), ROLL, { ...ROLL, key: 'a' }, ROLL]);
    const kept = ['2:a=2', '3:c=1', '4:b=2', '5:roll=x', '6:a=x', '7:roll=x'];
    stage.see('log', await untilGone(stage, topic, '0:a=1'), kept);
    stage.see('start', await topic.offsetAt(EARLIEST), { offset: 0 });
  },
);

agree('a cleaned batch keeps its offsets and its codec', async (stage) => {
  const topic = await oneReplica(stage, COMPACTED);
  await topic.produce(batchOf(keyed('a=1', 'b=1', 'c=1'), { codec: 'gzip' }));
  await topic.fill([...keyed('a=2', 'c=2'), ROLL]);
  await untilGone(stage, topic, '0:a=1');
  const cleaned = { baseOffset: 0, lastOffset: 2, codec: 'gzip', records: [{ offset: 1 }] };
  stage.see('first batch', await topic.fetch(0, { partitionMaxBytes: 1 }), { records: [cleaned] });
});

agree('a tombstone outlives its first cleaning', async (stage) => {
  const topic = await oneReplica(stage, { ...COMPACTED, 'delete.retention.ms': 600_000 });
  await topic.fill([...keyed('k=v', 'k='), ROLL]);
  stage.see('log', await untilGone(stage, topic, '0:k=v'), ['1:k=null', '2:roll=x']);
  stage.see('its delete horizon', await topic.fetch(0, { partitionMaxBytes: 1 }), {
    records: [{ flags: 0x40 }],
  });
});

agree('a reader that pauses for longer than delete.retention.ms never sees the delete', async (stage) => {
  const topic = await oneReplica(stage, { ...COMPACTED, 'delete.retention.ms': 100 });
  await topic.fill(keyed('k=v'));
  stage.see('before the pause', await topic.read(), ['0:k=v']);
  await topic.fill([...keyed('k='), ROLL]);
  await untilGone(stage, topic, '0:k=v');
  await sleep(200);
  await topic.fill([{ key: 'later', value: 'x', timestampMs: 20_000 }]);
  await untilGone(stage, topic, '1:k=null');
  stage.see('after it', await topic.read(1), ['2:roll=x', '3:later=x']);
});

agree('min.compaction.lag.ms holds young records back from the cleaner', async (stage) => {
  const topic = await oneReplica(stage, { ...COMPACTED, 'min.compaction.lag.ms': DAY_MS });
  const timestampMs = Date.now() - 10_000;
  const young = keyed('b=1', 'b=2').map((record) => ({ ...record, timestampMs }));
  await topic.fill([...keyed('a=1', 'a=2'), ...young, { ...ROLL, timestampMs: Date.now() }]);
  await untilGone(stage, topic, '0:a=1');
  await sleep(A_WHILE_MS);
  stage.see('log', await topic.read(), ['1:a=2', '2:b=1', '3:b=2', '4:roll=x']);
});

agree("compaction keeps an idempotent producer's last batch, though empty", async (stage) => {
  const topic = await oneReplica(stage, COMPACTED);
  const send = await idempotentProducer(stage, topic);
  const timestampMs = Date.now();
  await send(0, [{ key: 'k', value: '1', timestampMs }]);
  await topic.fill([
    { key: 'k', value: '2', timestampMs },
    { ...ROLL, timestampMs: timestampMs + 5000 },
  ]);
  await untilGone(stage, topic, '0:k=1');
  stage.see('first batch', await topic.fetch(0, { partitionMaxBytes: 1 }), {
    records: [{ baseSequence: 0, records: [] }],
  });
});

agree('compaction drops aborted records, and lets none replace a committed one', async (stage) => {
  const topic = await oneReplica(stage, { ...COMPACTED, 'segment.ms': 600_000 });
  const producer = await transactionalProducer(stage);
  for (const committed of [true, false]) {
    await producer.write(topic, keyed(`k=${committed}`));
    await producer.end(committed);
  }
  await topic.fill([{ ...ROLL, timestampMs: Date.now() + 1_200_000 }]);
  stage.see('log', await untilGone(stage, topic, '2:k=false'), [
    '0:k=true',
    '1:COMMIT',
    '3:ABORT',
    '4:roll=x',
  ]);
});
