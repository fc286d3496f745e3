// The thread that runs the cluster. Nothing that it imports may import Electron.
import { MessageChannel, parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { failureOf } from '../../shared/outcome.ts';
import { tuneCollector } from '../runtime/collector.ts';
import { WebHost } from '../web/web-host.ts';
import { answer } from '../workbench/answer.ts';
import type { Keychain } from '../workbench/connections/keychain.ts';
import { Workbench } from '../workbench/workbench.ts';

export type ToWorker = { question: string } | 'close';
/** Only the main thread can reach the system's keychain. It answers on the port. */
export interface KeychainRequest {
  action: keyof Keychain;
  text: string;
  port: MessagePort;
}

export type FromWorker =
  KeychainRequest | { address: string } | { answer: string } | { failure: string } | 'closed';

function askKeychain(action: keyof Keychain, text: string): Promise<string | undefined> {
  const { port1, port2: port } = new MessageChannel();
  parentPort?.postMessage({ action, text, port } satisfies FromWorker, [port]);
  return new Promise<string | undefined>((resolve) => port1.once('message', resolve)).finally(() =>
    port1.close(),
  );
}

const keychain: Keychain = {
  seal: (text) => askKeychain('seal', text),
  unseal: (sealed) => askKeychain('unseal', sealed),
};

async function run(port: MessagePort, dataDir: string): Promise<void> {
  const workbench = new Workbench(dataDir, {}, keychain);
  // For the command line, and the window's files. The window's own questions come through the main thread.
  const webHost = new WebHost(workbench);
  post({ address: await webHost.listen() });
  tuneCollector();
  // The page shows a failure to open, and offers to try again.
  if (workbench.holdsCluster) workbench.clusters.resume().catch(() => {});

  const handle = async (message: ToWorker): Promise<FromWorker> => {
    if (message !== 'close') return { answer: await answer(workbench, message.question) };
    webHost.close();
    await workbench.close();
    return 'closed';
  };
  port.on('message', (message: ToWorker) => void handle(message).then(post, fail));
}

const post = (message: FromWorker): void => parentPort?.postMessage(message);
const fail = (error: unknown): void => post({ failure: failureOf(error).message });

if (parentPort) run(parentPort, workerData as string).catch(fail);
