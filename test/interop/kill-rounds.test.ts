import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Random } from '../../src/main/runtime/random.ts';
import { runProgram } from '../live/support/driver.ts';
import { eventually, Probe } from '../live/support/probe.ts';
import { serve } from '../support/serve.ts';

const ROUNDS = Number(process.env.KILL_ROUNDS ?? 10);
const TOPIC = 'orders';
/** One partition for each. */
const CODECS = ['none', 'lz4', 'zstd'];
const MAX_UNACKNOWLEDGED = 2000;
/** What librdkafka reports for a batch that met an error, once a later batch's success proves it written. */
const UNKNOWN_OFFSET = -1001;

/** A kcat that sends 0, 1, 2... to one partition, and retries through every kill. */
function startLoad(bootstrap, partition) {
  const settings = ['enable.idempotence=true', 'message.timeout.ms=0', 'reconnect.backoff.max.ms=100'];
  const kcat = spawn('kcat', [
    ...['-P', '-E', '-vvv', '-b', bootstrap, '-t', TOPIC, '-p', partition, '-z', CODECS[partition], '-K:'],
    ...[...settings, 'topic.metadata.refresh.interval.ms=500'].flatMap((setting) => ['-X', setting]),
  ]);
  const load = { sent: 0, acknowledgedOffsets: [], failures: [] };
  createInterface(kcat.stderr).on('line', (line) => {
    const [, offset] = /delivered to partition \d+ \(offset (\S+)\)/.exec(line) ?? [];
    if (offset) load.acknowledgedOffsets.push(Number(offset));
    else if (/Delivery failed|fatal/i.test(line)) load.failures.push(line);
  });
  // kcat reports deliveries only between lines of input, so a trickle always goes on.
  const feeder = setInterval(() => {
    const count = load.sent - load.acknowledgedOffsets.length < MAX_UNACKNOWLEDGED ? 100 : 1;
    kcat.stdin.write(Array.from({ length: count }, () => `${load.sent++}:${'x'.repeat(200)}\n`).join(''));
  }, 5);
  onTestFinished(() => {
    clearInterval(feeder);
    kcat.kill('SIGKILL');
  });
  const finish = () => {
    clearInterval(feeder);
    kcat.stdin.end();
    return once(kcat, 'close');
  };
  return Object.assign(load, { finish });
}

test(
  `${ROUNDS} rounds of kill -9 under load lose and repeat nothing`,
  { timeout: 120_000 + ROUNDS * 30_000 },
  async () => {
    await using cluster = await serve();
    // Small segments, so that some kills land in a roll.
    await new Probe(cluster.bootstrap).createTopic(TOPIC, CODECS.length, { 'segment.bytes': 1024 * 1024 });
    const loads = CODECS.map((_, partition) => startLoad(cluster.bootstrap, partition));
    const random = new Random(1);
    for (let round = 0; round < ROUNDS; round++) {
      const sent = loads.map((load) => load.sent);
      await eventually(() =>
        expect(loads.map((load, index) => load.acknowledgedOffsets.length > sent[index])).not.toContain(
          false,
        ),
      );
      await sleep(random.below(300));
      await cluster.kill();
      expect(cluster.stderr).not.toMatch(/error/i);
      await cluster.start();
    }
    await Promise.all(loads.map((load) => load.finish()));

    for (const [partition, { sent, acknowledgedOffsets, failures }] of loads.entries()) {
      const reader = runProgram([
        'kcat',
        '-Ceq',
        '-b',
        cluster.bootstrap,
        '-t',
        TOPIC,
        '-p',
        `${partition}`,
        '-f%o %k\n',
      ]);
      await reader.finish();
      expect([failures, acknowledgedOffsets.length, reader.lines.length]).toEqual([[], sent, sent]);
      expect(reader.lines.find((line, index) => line !== `${index} ${index}`)).toBeUndefined();
      const reports = [...acknowledgedOffsets.entries()];
      expect(
        reports.find(([index, offset]) => offset !== index && offset !== UNKNOWN_OFFSET),
      ).toBeUndefined();

      const digests = [0, 1, 2].map((brokerId) => {
        const pattern = `**/broker-${brokerId}/${TOPIC}-${partition}/*.log`;
        const segments = globSync(pattern, { cwd: cluster.dataDir }).sort();
        expect(segments).not.toEqual([]);
        const hash = createHash('sha1');
        for (const segment of segments) hash.update(readFileSync(join(cluster.dataDir, segment)));
        return hash.digest('hex');
      });
      expect(new Set(digests).size).toBe(1);
    }
    console.info(`${loads.reduce((sum, load) => sum + load.sent, 0)} records in ${ROUNDS} rounds.`);
  },
);
