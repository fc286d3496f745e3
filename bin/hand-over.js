import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { suitableNode } from './newer-node.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

function refuse({ message }) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** Runs this same command on a newer Node, and ends as it ends. */
export async function handOver() {
  if (process.env.BROKERLAB_HANDED_OVER) refuse({ message: `${process.execPath} is too old for Brokerlab.` });
  const binary = await suitableNode(fileURLToPath(new URL('..', import.meta.url))).catch(refuse);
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
