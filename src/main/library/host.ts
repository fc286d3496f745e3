// The process behind `startCluster`. It answers the API on its channel, and ends when that closes.
import { rmSync } from 'node:fs';
import { z } from 'zod';
import { clusterSpecSchema, dealRacks, wholeNumberSchema, MAX_BROKERS } from '../../shared/cluster/spec.ts';
import { failureOf, type Outcome } from '../../shared/outcome.ts';
import type { Answer, Question } from '../../shared/wire.ts';
import { tuneCollector } from '../runtime/collector.ts';
import { PAGE_DIR } from '../web/package.ts';
import { WebHost } from '../web/web-host.ts';
import { answer } from '../workbench/answer.ts';
import { Workbench } from '../workbench/workbench.ts';

export interface Opened {
  bootstrapServers: string;
  uiUrl: string;
  dataDir: string;
}

const layoutSchema = clusterSpecSchema
  .omit({ port: true })
  .partial({ racks: true })
  .extend({ brokers: wholeNumberSchema('The count of brokers', 1, MAX_BROKERS).optional() });

/** The records are about to be deleted, so a clean stop is not worth a longer wait. */
const CLOSE_TIMEOUT_MS = 1_000;

const dataDir = z.string().parse(process.argv[2]);
process.on('exit', () => rmSync(dataDir, { recursive: true, force: true }));
const workbench = new Workbench(dataDir);

function end(): void {
  setTimeout(() => process.exit(), CLOSE_TIMEOUT_MS);
  // Windows deletes no file that is open.
  void workbench.close().finally(() => process.exit());
}

// The system closes the channel however the caller ends.
for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, end);
if (!process.connected) end();

async function open(layout: unknown): Promise<Opened> {
  const { brokers, racks, ...spec } = layoutSchema.parse(layout);
  const id = await workbench.clusters.createCluster({ ...spec, racks: dealRacks(brokers, racks), port: 0 });
  tuneCollector();
  const { bootstrapServers } = workbench.clusters.get(id).world.state().cluster;
  return { bootstrapServers, dataDir, uiUrl: await new WebHost(workbench, PAGE_DIR).listen() };
}

async function respond(text: string): Promise<string> {
  const { id, method, input } = JSON.parse(text) as Question;
  if (method !== 'open') return answer(workbench, text);
  const outcome = await open(input).then(
    (value): Outcome<Opened> => ({ ok: true, value }),
    (error: unknown): Outcome<Opened> => ({ ok: false, failure: failureOf(error) }),
  );
  return JSON.stringify({ id, outcome } satisfies Answer);
}

process.on('message', (text: string) => void respond(text).then((reply) => process.send?.(reply)));
