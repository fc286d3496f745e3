import { readFileSync, writeFileSync } from 'node:fs';
import { splitBatches } from '../../../../src/main/protocol/records/batch.ts';
import { settle } from '../../steps/cluster.ts';
import { batchOf, listRecords } from '../../steps/records.ts';
import { createTopic, Topic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';

const agree = referee({ exclusive: true });

agree('recovery cuts a torn tail, but only Kafka cuts at damage in the middle of a log', async (stage) => {
  const [torn, damaged] = await Promise.all(
    ['torn', 'damaged'].map((name) => createTopic(stage, { name, replicas: [[2]] })),
  );
  for (const topic of [torn, damaged]) await topic.fill(['a', 'b', 'c']);
  await stage.kill(2);
  const rewrite = ({ name }: Topic, change: (bytes: Buffer) => Buffer) => {
    const path = stage.segmentPath(2, name);
    writeFileSync(path, change(readFileSync(path)));
  };
  const inSecondBatch = 2 * batchOf(['a']).length - 2;
  rewrite(torn, (bytes) => bytes.subarray(0, -5));
  rewrite(damaged, (bytes) => bytes.fill('X', inSecondBatch, inSecondBatch + 1));
  await stage.start(2);

  await torn.untilLedBy(2);
  stage.see('torn', await torn.read(), ['0:a', '1:b']);
  await settle(stage);
  const { errorCode, records } = await damaged.fetch();
  const offsets = listRecords({ records });
  stage.seeDifference(
    'damaged',
    { errorCode, offsets },
    {
      kafka: { errorCode: 'NONE', offsets: ['0:a'] },
      brokerlab: { errorCode: 'KAFKA_STORAGE_ERROR', offsets: [] },
    },
  );
  const batchCount = splitBatches(readFileSync(stage.segmentPath(2, damaged.name))).length;
  stage.seeDifference('batches left in the file', batchCount, { kafka: 1, brokerlab: 3 });
});
