import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { valueOf } from '../../../src/main/cli/failure.ts';
import { callRemote } from '../../../src/main/web/remote.ts';
import type { NodeAction } from '../../../src/shared/cluster/commands.ts';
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
  /** The file of the first segment of the topic's partition 0. */
  segmentPath(brokerId: number, topic: string): string;
  stop(nodeId: number): Promise<unknown>;
  kill(nodeId: number): Promise<unknown>;
  freeze(nodeId: number): Promise<unknown>;
  /** Also thaws. */
  start(nodeId: number): Promise<unknown>;
  powerOff(brokerId: number, flushed: Flushed): Promise<unknown>;
}

const FIRST_SEGMENT = '00000000000000000000.log';

export async function kafkaCluster(settings: Overrides): Promise<Cluster> {
  const kafka = await sharedKafka(settings);
  const segmentPath = (id: number, topic: string) => join(kafka.logFolder(id), `${topic}-0`, FIRST_SEGMENT);
  return {
    address: (id) => kafka.address(id),
    segmentPath,
    stop: (id) => kafka.stop(id),
    kill: (id) => kafka.kill(id),
    freeze: (id) => kafka.freeze(id),
    start: (id) => kafka.start(id),
    // No signal empties the page cache, so the file is cut as the worst power loss would leave it.
    async powerOff(id, { topic, sizeBytes }) {
      await kafka.kill(id);
      truncateSync(segmentPath(id, topic), sizeBytes);
    },
  };
}

export async function brokerlabCluster(settings: Overrides): Promise<Cluster & AsyncDisposable> {
  const served = await serve({ settings });
  const act = (action: NodeAction) => async (nodeId: number) =>
    valueOf(await callRemote(served.dataDir, 'run', { type: 'node.act', action, nodeId }));
  return {
    address: (id) => served.bootstrap.split(',')[id],
    segmentPath: (id, topic) => join(served.dataDir, 'cluster', `broker-${id}`, `${topic}-0`, FIRST_SEGMENT),
    stop: act('stop'),
    kill: act('kill'),
    freeze: act('freeze'),
    start: act('start'),
    powerOff: act('power-off'),
    [Symbol.asyncDispose]: () => served.dispose(),
  };
}
