import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { brokerlab } from '../support/serve.ts';
import { repositoryText, TOUR, tryText } from './support.ts';

describe('brokerlab lab', () => {
  it('lists the course', async () => {
    const { stdout } = await brokerlab(['lab', 'list', '--json']);
    expect(JSON.parse(stdout)).toContainEqual(
      expect.objectContaining({ name: 'acks-one', kind: 'incident' }),
    );
  });

  it('gives a seed the same trace hash in another process, locale and time zone', async () => {
    const env = { TZ: 'Asia/Shanghai', LC_ALL: 'zh_CN.UTF-8' };
    const { code, stdout } = await brokerlab(['lab', 'run', 'acks-one', '--seed', 7, '--json'], { env });
    const text = repositoryText('resources/labs/acks-one.yaml');
    const { traceHash } = await tryText(text, 7);
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { passed: true, traceHash }]);
    expect((await tryText(text, 8)).traceHash).not.toBe(traceHash);
  });

  it('fails a file whose check does not hold, and names the line', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'brokerlab-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, '我的 lab.yml');
    writeFileSync(path, `${TOUR}steps:\n  - check: lost > 0\n`);
    const { code, stdout, stderr } = await brokerlab(['lab', 'run', path, '--json']);
    expect([code, JSON.parse(stdout).passed]).toEqual([1, false]);
    expect(stderr).toBe('error: Line 5: "lost > 0" does not hold: lost = 0.\n');
  });
});
