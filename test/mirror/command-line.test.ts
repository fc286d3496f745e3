import { expect, test } from 'vitest';
import { toPromise } from '../../src/main/runtime/task.ts';
import { texts, valuesOf } from '../client/bench.ts';
import { liveBench } from '../kafka/clients/live-bench.ts';
import { brokerlab, launch, serve } from '../support/serve.ts';
import { partitionsOf } from './pair.ts';

test(
  'a mirror that is killed goes on without loss, and a second copy doubles nothing',
  { timeout: 120_000 },
  async () => {
    await using from = await serve({ brokers: 1 });
    await using to = await serve({ brokers: 1 });
    using source = liveBench(from.bootstrap, 't');
    using target = liveBench(to.bootstrap, 't');
    const ends = ['--from', from.bootstrap, '--to', to.bootstrap];
    const read = async (topic: string) => valuesOf(await toPromise(target.read(partitionsOf(topic))));
    const mirrored = () => expect.poll(async () => [...new Set(await read('source.t'))], { timeout: 40_000 });
    await toPromise(source.topic());
    await toPromise(source.write(texts(0, 1000)));

    const first = launch(['mirror', ...ends]);
    await first.line('partitions');
    await toPromise(source.write(texts(1000, 2000)));
    first.child.kill('SIGKILL');
    const second = launch(['mirror', ...ends, '--topics', 't']);
    await second.line('partitions');
    await mirrored().toEqual(texts(0, 2000));
    second.child.kill('SIGTERM');
    expect(await second.ended).toMatchObject({
      code: 0,
      stderr: '',
      stdout: expect.stringMatching(/lag 0\n$/),
    });

    const copy = () => brokerlab(['copy', ...ends, '--topics', '.*']);
    expect(await copy()).toMatchObject({ code: 0, stdout: expect.stringMatching(/t +create +1 +1 +2000/) });
    expect(await copy()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('t is left out: it has records'),
    });
    expect(await read('t')).toEqual(texts(0, 2000));
    expect(await brokerlab(['mirror', ...ends, '--topics', '('])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not a valid regular expression'),
    });
  },
);
