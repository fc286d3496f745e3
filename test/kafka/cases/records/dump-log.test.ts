import { dirname, join } from 'node:path';
import { createTopic } from '../../steps/topic.ts';
import { runTool } from '../../support/jars.ts';
import { referee } from '../../support/referee.ts';

const agree = referee();

agree("dump-log remarks on a later segment's first offset, in Kafka's own files too", async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0]], configs: { 'segment.ms': 1000 } });
  await topic.fill([0, 5000].map((laterMs) => ({ value: 'a', timestampMs: Date.now() + laterMs })));
  const folder = dirname(stage.segmentPath(0, topic.name));
  const args = ['--files', join(folder, '00000000000000000001.log'), '--print-data-log'];
  const { stderr } = await runTool('org.apache.kafka.tools.DumpLogSegments', args);
  stage.see('remarks', stderr.replace(folder, '').trim().split(/\n\s*/), [
    'Non-consecutive offsets in /00000000000000000001.log',
    '-1 is followed by 1',
  ]);
});
