import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const LINES_AT_ONCE = 1000;

/** kcat, fed with numbered records of one size. */
export class OutsideProducer {
  readonly #child;
  readonly #ended;
  readonly #padding: string;
  #sent = 0;
  #isStopping = false;

  constructor(bootstrap: string, topic: string, valueBytes: number) {
    const args = ['-P', '-b', bootstrap, '-t', topic, '-K', '\t', '-X', 'acks=all'];
    this.#child = spawn('kcat', args, { stdio: ['pipe', 'ignore', 'inherit'] });
    this.#ended = once(this.#child, 'close');
    this.#padding = 'x'.repeat(Math.max(0, valueBytes - '{"n":10000000,"pad":""}'.length));
  }

  /** Keeps to the rate, as far as kcat takes the records, until it has sent them all or is stopped. */
  async send(count: number, recordsPerSecond = Infinity) {
    const startMs = performance.now();
    for (let done = 0; done < count && !this.#isStopping; done += LINES_AT_ONCE) {
      const earlyMs = startMs + (1000 * done) / recordsPerSecond - performance.now();
      if (earlyMs > 0) await sleep(earlyMs);
      const lines = Array.from({ length: Math.min(LINES_AT_ONCE, count - done) }, () => {
        const number = this.#sent++;
        return `key-${number % 1000}\t{"n":${number},"pad":"${this.#padding}"}\n`;
      });
      if (!this.#isStopping && !this.#child.stdin.write(lines.join('')))
        await once(this.#child.stdin, 'drain');
    }
  }

  /** Returns once all that it was given is delivered. */
  async close() {
    this.#isStopping = true;
    this.#child.stdin.end();
    const [code] = await this.#ended;
    if (code !== 0) throw new Error(`kcat ended with status ${code}.`);
  }
}
