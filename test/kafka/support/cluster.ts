import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import type { Overrides } from '../../../src/shared/settings/setting.ts';
import { serve } from '../../support/serve.ts';
import { sharedKafka } from './apache-kafka.ts';

/** How much of a topic's only segment is known to be on the disk. */
export interface Flushed {
  topic: string;
  sizeBytes: number;
}

/** All that a case can do to a cluster, besides sending it requests. */
export interface Cluster {
  address(brokerId: number): string;
  stop(nodeId: number): Promise<unknown>;
  kill(nodeId: number): Promise<unknown>;
  freeze(nodeId: number): Promise<unknown>;
  /** Also thaws. */
  start(nodeId: number): Promise<unknown>;
  powerOff(brokerId: number, flushed: Flushed): Promise<unknown>;
}

export async function kafkaCluster(settings: Overrides): Promise<Cluster> {
  const kafka = await sharedKafka(settings);
  return {
    address: (id) => kafka.address(id),
    stop: (id) => kafka.stop(id),
    kill: (id) => kafka.kill(id),
    freeze: (id) => kafka.freeze(id),
    start: (id) => kafka.start(id),
    // No signal empties the page cache, so the file is cut as the worst power loss would leave it.
    async powerOff(id, { topic, sizeBytes }) {
      await kafka.kill(id);
      truncateSync(join(kafka.logFolder(id), `${topic}-0`, '00000000000000000000.log'), sizeBytes);
    },
  };
}

export async function brokerlabCluster(settings: Overrides): Promise<Cluster & AsyncDisposable> {
  const served = await serve({ settings });
  const act = (action: string) => (id: number) => served.cli('broker', action, id);
  return {
    address: (id) => served.bootstrap.split(',')[id],
    stop: act('stop'),
    kill: act('kill'),
    freeze: act('freeze'),
    start: act('start'),
    powerOff: act('power-off'),
    [Symbol.asyncDispose]: () => served.dispose(),
  };
}
