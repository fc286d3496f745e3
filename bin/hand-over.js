import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Runs this same command on the binary of the `node` package, and ends as it ends. */
export function handOver(oldestNode) {
  const refuse = () => {
    console.error(
      `Brokerlab needs Node ${oldestNode} or later. This is ${process.version}, and the "node" package ` +
        'holds no newer one. Upgrade Node, or run `npm rebuild node`.',
    );
    process.exit(1);
  };
  const binary = packagedNode();
  if (!binary || process.env.BROKERLAB_HANDED_OVER) refuse();

  const child = spawn(binary, process.argv.slice(1), {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, BROKERLAB_HANDED_OVER: '1' },
  });
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  child.on('error', refuse);
  child.on('exit', (code, signal) => {
    if (!signal) process.exit(code);
    process.exitCode = 1;
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

/** The system closes the channel however the parent ends. It did not wait for us, so it was killed: follow it. */
export function endWithParent() {
  delete process.env.BROKERLAB_HANDED_OVER;
  const die = () => process.kill(process.pid, 'SIGKILL');
  if (!process.connected) die();
  process.on('disconnect', die);
  process.channel.unref();
}

function packagedNode() {
  const require = createRequire(import.meta.url);
  try {
    const manifest = require.resolve('node/package.json');
    return join(dirname(manifest), require(manifest).bin.node);
  } catch {
    return undefined;
  }
}
