import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { classpath } from '../../test/kafka/support/jars.ts';

/** Kafka's perf tools, in one JVM that serves both contenders. */
export async function javaClients() {
  const args = ['-Xmx1g', '-XX:+UseParallelGC', '-Dorg.slf4j.simpleLogger.defaultLogLevel=error'];
  const jvm = spawn('java', [...args, '-cp', await classpath(), join(import.meta.dirname, 'Clients.java')], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface({ input: jvm.stdout })[Symbol.asyncIterator]();
  return {
    /** Gives the tool's last line. */
    async run(...words: (string | number)[]) {
      jvm.stdin.write(`${words.join('\t')}\n`);
      for (let last = ''; ;) {
        const { value, done } = await lines.next();
        if (done) throw new Error(`${words[0]} ended its JVM: ${last}`);
        if (value === 'done') return last;
        last = value;
      }
    },
    [Symbol.dispose]: () => jvm.kill(),
  };
}

export type JavaClients = Awaited<ReturnType<typeof javaClients>>;

export async function kcat(args: string[], output: number | 'ignore' = 'ignore') {
  const child = spawn('kcat', args, { stdio: ['ignore', output, 'inherit'], timeout: 120_000 });
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`kcat ${args.join(' ')} failed.`);
}

/** With its default queue, librdkafka sleeps for a second whenever a broker is quick. */
const READER = ['check.crcs=true', 'queued.min.messages=10000000', 'queued.max.messages.kbytes=2000000'];

/**
 * Reads a topic from its start, and throws unless it holds these records. Each batch's CRC was taken by the
 * producer, so checking it checks the content. Resolves to the time at which the reading ended.
 */
export async function readBack(
  bootstrap: string,
  topic: string,
  count: number,
  sizeBytes: number,
  scratch: string,
) {
  const path = join(scratch, 'sizes');
  const output = openSync(path, 'w');
  const settings = READER.flatMap((setting) => ['-X', setting]);
  await kcat(
    ['-C', '-b', bootstrap, '-t', topic, '-q', '-c', String(count), '-f', '%S\n', ...settings],
    output,
  );
  const endMs = performance.now();
  closeSync(output);
  if (readFileSync(path, 'latin1') !== `${sizeBytes}\n`.repeat(count))
    throw new Error(`${topic} does not hold what was written.`);
  rmSync(path);
  return endMs;
}
