import { globSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { callRemote } from '../../src/main/web/remote.ts';
import { KAFKA_VERSION } from '../kafka/support/jars.ts';
import { runProgram } from '../live/support/driver.ts';
import { serve } from '../support/serve.ts';
import { javaProgram } from './install.ts';
import { kafkaTool } from './kafka-tools.ts';

test(
  "the terminal's dump-log, get-offsets and leader-election print what Kafka's do",
  { timeout: 300_000 },
  async () => {
    const java = await javaProgram('Driver', [`org.apache.kafka:kafka-clients:${KAFKA_VERSION}`]);
    const served = await serve({ settings: { 'transaction.state.log.num.partitions': 1 } });
    onTestFinished(() => served.dispose());
    const call = async (method, input = {}) => (await callRemote(served.dataDir, method, input)).value;
    const ours = async (line: string, input?: string[]) => {
      await call('run', { type: 'terminal.run', line, input });
      return (await call('getState')).terminals[0].output;
    };
    const server = `--bootstrap-server ${served.bootstrap}`;

    await call('run', { type: 'topic.create', topic: 't', partitions: 1 });
    await call('run', { type: 'topic.create', topic: 'u', partitions: 3 });
    const producer = runProgram([...java, 'abort', served.bootstrap, 't', 'gzip']);
    producer.write(['a:1', 'b:2']);
    await producer.finish();
    const reader = '--reader-property parse.headers=true --reader-property null.marker=NULL';
    await ours(`kafka-console-producer.sh ${server} --topic t ${reader}`, ['h:1,i:2\t值', 'NULL\tNULL']);
    await expect.poll(() => ours(`kafka-get-offsets.sh ${server} --topic t`)).toBe('t:0:5\n');

    const [file] = globSync(join(served.dataDir, '**/broker-1/t-0/*.log'));
    for (const [tool, flags] of [
      ['dump-log', `--files ${file} --print-data-log`],
      ['get-offsets', `${server} --topic-partitions t,u:1-`],
      ['get-offsets', `${server} --topic t|u --partitions 0,2 --time earliest`],
      ['leader-election', `${server} --election-type preferred --topic t --partition 0`],
    ] as const) {
      const { stdout } = await kafkaTool(tool, flags.split(' '));
      expect(await ours(`kafka-${tool}.sh ${flags.replace('t|u', "'t|u'")}`)).toBe(stdout);
    }
  },
);
