import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
/** The command line as source, which needs no build. */
export const FROM_SOURCE = [process.execPath, join(ROOT, 'src/main/cli/main.ts')];
/** The command line as `npm run build` last left it. */
export const BUILT = [process.execPath, join(ROOT, 'bin/brokerlab.js')];

const running = new Set<ReturnType<typeof spawn>>();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

export interface LaunchOptions {
  /** The program and its first arguments. */
  command?: string[];
  env?: Record<string, string | undefined>;
  /** Written to standard input, which is then closed. */
  input?: string | Uint8Array;
}

/** Starts the command line and gathers what it prints. */
export function launch(args: (string | number)[], { command = FROM_SOURCE, env, input }: LaunchOptions = {}) {
  const child = spawn(command[0], [...command.slice(1), ...args.map(String)], {
    // The cache spares each process the stripping of types.
    env: { ...process.env, NODE_COMPILE_CACHE: join(ROOT, '.cache/compiled'), ...env },
  });
  running.add(child);
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => {}).end(input);
  const ended = once(child, 'close').then(([code, signal]) => {
    running.delete(child);
    return { code, signal, ...output };
  });

  /** The rest of the first line on standard output that starts with the word. */
  const line = (word: string) =>
    new Promise<string>((resolve, reject) => {
      const look = () => {
        const match = new RegExp(`^${word} (.*)\n`, 'm').exec(output.stdout);
        if (match) resolve(match[1]);
        else child.stdout.once('data', look);
      };
      look();
      ended.then(({ stderr }) => reject(new Error(`brokerlab ended before "${word}": ${stderr}`)), reject);
    });

  return { child, output, ended, line };
}

/** Runs a command to its end: `{ code, signal, stdout, stderr }`. */
export function brokerlab(args: (string | number)[], options?: LaunchOptions) {
  return launch(args, options).ended;
}

export interface ServeOptions extends Omit<LaunchOptions, 'input'> {
  brokers?: number;
  racks?: string;
  combined?: boolean;
  settings?: Record<string, string | number | boolean>;
  /** Serves the page too, which must have been built. */
  ui?: boolean;
  /** Further flags of `serve`. */
  flags?: (string | number)[];
  /** By default a temporary folder, which `dispose` removes. */
  dataDir?: string;
}

/** A real `brokerlab serve` process on free ports. */
export class Served {
  bootstrap = '';
  uiUrl = '';
  wasStopped = false;
  readonly dataDir: string;
  readonly #options: ServeOptions;
  #run: ReturnType<typeof launch>;

  constructor(options: ServeOptions) {
    this.#options = options;
    this.dataDir = options.dataDir ?? mkdtempSync(join(tmpdir(), 'brokerlab-'));
  }

  get pid() {
    return this.#run.child.pid;
  }

  get ended() {
    return this.#run.ended;
  }

  get stderr() {
    return this.#run.output.stderr;
  }

  /** Starts it, or starts it again on the same folder and ports, and waits for `ready`. */
  async start() {
    const { brokers, racks, combined, settings = {}, ui, flags = [] } = this.#options;
    const args = [
      ...['serve', '--data', this.dataDir, '--port', 0],
      ...(brokers ? ['--brokers', brokers] : []),
      ...(racks ? ['--racks', racks] : []),
      ...(combined ? ['--combined'] : []),
      ...(ui ? ['--ui'] : []),
      ...Object.entries(settings).flatMap(([name, value]) => ['--config', `${name}=${value}`]),
      ...flags,
    ];
    this.#run = launch(args, this.#options);
    if (ui) this.uiUrl = await this.#run.line('ui');
    this.bootstrap = await this.#run.line('ready');
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  /** Runs a command against this cluster and returns its standard output. Throws if it fails. */
  async cli(...args: (string | number)[]) {
    const { code, stdout, stderr } = await this.tryCli(...args);
    if (code !== 0) throw new Error(`brokerlab ${args.join(' ')} exited with ${code}: ${stderr}`);
    return stdout;
  }

  /** Like `cli`, for a command that may fail. Kafka's tools still need `--bootstrap-server`. */
  tryCli(...args: (string | number)[]) {
    return brokerlab(['--data', this.dataDir, ...args], this.#options);
  }

  async status() {
    return JSON.parse(await this.cli('status', '--json'));
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.wasStopped = true;
    this.#run.child.kill(signal);
    return this.#run.ended;
  }

  kill() {
    return this.stop('SIGKILL');
  }

  async dispose() {
    await this.kill();
    if (!this.#options.dataDir) rmSync(this.dataDir, { recursive: true, force: true });
  }

  [Symbol.asyncDispose]() {
    return this.dispose();
  }
}

export async function serve(options: ServeOptions = {}) {
  const served = new Served(options);
  try {
    await served.start();
  } catch (error) {
    await served.dispose();
    throw error;
  }
  return served;
}
