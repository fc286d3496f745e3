import { existsSync } from 'node:fs';
import { flushCompileCache } from 'node:module';
import { join } from 'node:path';
import { UserError } from '../../../shared/user-error.ts';
import { tuneCollector } from '../../runtime/collector.ts';
import { PAGE_DIR } from '../../web/package.ts';
import { WebHost } from '../../web/web-host.ts';
import type { BrokerHosts } from '../../workbench/live-world.ts';
import { Workbench } from '../../workbench/workbench.ts';
import { valueOf } from '../failure.ts';
import { reportRepair } from './repair-report.ts';
import { onStopSignal } from './signals.ts';

export interface HostingOptions {
  dataDir: string;
  ui: boolean;
  hosts?: BrokerHosts;
  /** Opens or creates the cluster. If it fails, so does the command. */
  open(workbench: Workbench): Promise<void>;
}

/** Runs a workbench in this process until a signal stops it. */
export async function host({ dataDir, ui, hosts, open }: HostingOptions): Promise<void> {
  if (ui && !existsSync(join(PAGE_DIR, 'index.html'))) {
    throw new UserError('The page is not built yet. Run `npm run build` first.');
  }
  const stopped = new Promise((resolve) => onStopSignal(resolve));
  const workbench = new Workbench(dataDir, { ...hosts, onEvent: reportRepair });
  const webHost = new WebHost(workbench, ui ? PAGE_DIR : undefined);
  try {
    const url = await webHost.listen();
    await open(workbench);
    const state = valueOf(await workbench.call('getState', {}));
    if (ui) console.log(`ui ${url}`);
    if (state.phase === 'open') console.log(`ready ${state.cluster.bootstrapServers}`);
    // Node would save it only at exit, which a process that is killed never reaches.
    flushCompileCache();
    tuneCollector();
    await stopped;
  } finally {
    webHost.close();
    await workbench.close();
  }
}
