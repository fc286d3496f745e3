import { randomUUID } from 'node:crypto';
import { tcpDial } from '../../../src/main/protocol/wire/tcp-dial.ts';
import { LiveClock } from '../../../src/main/runtime/live-clock.ts';
import { Process } from '../../../src/main/runtime/process.ts';
import { Random } from '../../../src/main/runtime/random.ts';
import { Bench } from '../../client/bench.ts';

/** A bench whose clients use sockets and real time. Disposing of it kills them. */
export function liveBench(bootstrap: string, name = `client-${randomUUID().slice(0, 8)}`) {
  const clock = new LiveClock();
  const bench = new Bench(name, bootstrap, (host) => {
    const process = new Process(clock, host);
    return { process, dial: tcpDial(process), random: Random.unseeded() };
  });
  return Object.assign(bench, { [Symbol.dispose]: () => (bench.end(), clock.stop()) });
}
