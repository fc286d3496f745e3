import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { LearnerProgram } from '../../src/main/labs/challenge/learner-program.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';
import { brokerlab, launch } from '../support/serve.ts';
import { LabBench } from './bench.ts';
import { startProgram } from './challenger.ts';
import { complaintOf, repositoryText } from './support.ts';

const DOCUMENTED = /```yaml\n(format: 1\nkind: challenge.*?)```/s.exec(
  repositoryText('docs/writing-labs.md'),
)[1];
/** Four lines, so that its steps start at line 5. */
const CHALLENGE =
  'format: 1\nkind: challenge\ntitle: A test\ngoals: [{ say: None lost, check: lost == 0 }]\n';

const untilEnded = (bench: LabBench) => vi.waitUntil(() => bench.lab.hasEnded, { timeout: 50_000 });

function knock(bench: LabBench) {
  const socket = connect(Number(/:(\d+)/.exec(bench.lab.challenge.bootstrapServers)[1]), '127.0.0.1');
  socket.on('error', () => {});
  onTestFinished(() => void socket.destroy());
}

describe('a challenge in the app', () => {
  it("fails the manual's starter, passes its solution at the same address, and saves both", async (context) => {
    const bench = new LabBench();
    await bench.openText(DOCUMENTED);
    const { bootstrapServers, programs } = bench.lab.challenge;
    expect(bench.lab.challenge).toMatchObject({ phase: 'waiting', programs: [{ solution: null }] });
    await expect(bench.run({ type: 'net.heal' })).rejects.toThrow('Until its verdict');
    await expect(bench.call('seekLab', { step: 1 })).rejects.toThrow('runs in real time');

    startProgram(context, [process.execPath], 'starter.mjs', programs[0].starter);
    await untilEnded(bench);
    expect(bench.lab).toMatchObject({
      halt: null,
      challenge: { phase: 'failed' },
      goals: [{ isMet: false }],
    });

    await bench.call('showSolution');
    await bench.call('restartLab');
    expect(bench.lab.challenge).toMatchObject({ phase: 'waiting', bootstrapServers });
    startProgram(context, [process.execPath], 'solution.mjs', bench.lab.challenge.programs[0].solution);
    await untilEnded(bench);
    expect(bench.lab.challenge.phase).toBe('passed');
    expect((await bench.call('getLabProgress')).labs['own-test']).toMatchObject({
      attempts: [{ passed: false }, { passed: true }],
      sawSolution: true,
      completedAtMs: expect.any(Number),
    });
  });

  it('is refused, with the line, if its first step fails', async () => {
    const opening = new LabBench().openText(`${CHALLENGE}steps:\n  - check: lost > 0\n  - do: []\n`);
    await expect(opening).rejects.toThrow('Line 6: "lost > 0" does not hold');
  });

  it('is stopped, brokers and all, when it writes too much', async () => {
    const bench = new LabBench();
    await bench.openText(`${CHALLENGE}cluster: { racks: [${'a,'.repeat(32)}] }
topics: { t: { replicas: [[0]] } }
producers: { p: }
steps:
  - do: []
  - do:
      - producer.start: { name: p, stream: { value: ${'x'.repeat(10_000)}, recordsPerSecond: 2000 } }
      - wait: 9m
`);
    knock(bench);
    await untilEnded(bench);
    expect(bench.lab).toMatchObject({
      halt: { message: 'A lab writes 256 MiB at most.' },
      challenge: { phase: 'failed' },
    });
    await vi.waitUntil(() => bench.state.cluster.brokers.every(({ state }) => state !== 'running'));
  });

  it('needs a step for the program to run in', async () => {
    expect(await complaintOf(CHALLENGE)).toMatch('Line 2: A challenge needs goals, a step');
  });
});

describe('a program counts as stopped', () => {
  function connected() {
    const clock = new VirtualClock();
    const program = new LearnerProgram(clock);
    program.setConnected(true);
    const hasStoppedAfter = (durationMs: number) => {
      clock.step(clock.nowMs() + durationMs);
      return program.status().hasStopped;
    };
    return { program, hasStoppedAfter };
  }

  it('after 20 silent seconds, however often it reconnects', () => {
    const { program, hasStoppedAfter } = connected();
    expect(hasStoppedAfter(19_000)).toBe(false);
    program.setConnected(false);
    program.setConnected(true);
    expect(hasStoppedAfter(2000)).toBe(true);
  });

  it('5 seconds after it left, or after the last fault', () => {
    const { program, hasStoppedAfter } = connected();
    program.setConnected(false);
    expect(hasStoppedAfter(4000)).toBe(false);
    program.observe({ type: 'node-state-changed', nodeId: 0, state: 'running' });
    expect([hasStoppedAfter(4000), hasStoppedAfter(2000)]).toEqual([false, true]);
  });
});

describe('brokerlab lab challenge', () => {
  it('gives a verdict when no program comes', async () => {
    const { code, stdout } = await brokerlab(['lab', 'challenge', 'lose-nothing', '--port', 0, '--wait', 1]);
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/^ready .*\nNo program connected in time.\nFailed/),
    ]);
  });

  it('removes its folder when it is stopped', async () => {
    const TMPDIR = mkdtempSync(join(tmpdir(), 'brokerlab-'));
    onTestFinished(() => rmSync(TMPDIR, { recursive: true }));
    const { child, line, ended } = launch(['lab', 'challenge', 'lose-nothing', '--port', 0], {
      env: { TMPDIR },
    });
    await line('ready');
    const folder = readdirSync(TMPDIR).find((name) => name.startsWith('brokerlab-challenge-'));
    child.kill('SIGINT');
    expect([(await ended).code, existsSync(join(TMPDIR, folder))]).toEqual([1, false]);
  });

  it('deletes the folder that a killed one left, and not that of one which runs', async () => {
    const TMPDIR = mkdtempSync(join(tmpdir(), 'brokerlab-'));
    onTestFinished(() => rmSync(TMPDIR, { recursive: true }));
    const folders = () => readdirSync(TMPDIR).filter((name) => name.startsWith('brokerlab-challenge-'));
    const begin = async () => {
      const run = launch(['lab', 'challenge', 'lose-nothing', '--port', 0], { env: { TMPDIR } });
      const end = (signal) => (run.child.kill(signal), run.ended);
      onTestFinished(async () => void (await end('SIGINT')));
      await run.line('ready');
      return end;
    };
    await begin();
    const running = folders();
    await (
      await begin()
    )('SIGKILL');
    expect(folders()).toHaveLength(2);
    await (
      await begin()
    )('SIGINT');
    expect(folders()).toEqual(running);
  });

  it('is what lab run points to', async () => {
    const { code, stderr } = await brokerlab(['lab', 'run', 'lose-nothing']);
    expect([code, stderr]).toEqual([1, expect.stringContaining('Use brokerlab lab challenge.')]);
  });
});
