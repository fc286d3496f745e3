import { createHash } from 'node:crypto';
import type { Api } from '../../../src/main/protocol/api.ts';
import { tidy } from '../steps/cluster.ts';
import type { Cluster } from './cluster.ts';
import { Stage, type Sight } from './stage.ts';

export interface Case {
  title: string;
  /** The script runs again and again, until it has sent each of these in every version that we serve. */
  everyVersionOf: readonly Api[];
  script(stage: Stage): Promise<void>;
}

function rounds(apis: readonly Api[]): Map<Api, number>[] {
  const length = Math.max(1, ...apis.map((api) => api.maxVersion - api.minVersion + 1));
  const versionIn = (round: number, api: Api) => Math.min(api.minVersion + round, api.maxVersion);
  return Array.from({ length }, (_, round) => new Map(apis.map((api) => [api, versionIn(round, api)])));
}

/** Runs a case against one cluster. A script that throws leaves what it saw so far, and the reason. */
export async function observe(cluster: Cluster, { title, everyVersionOf, script }: Case) {
  const digest = createHash('sha256').update(title).digest('hex').slice(0, 8);
  const sights: Sight[] = [];
  for (const [round, versions] of rounds(everyVersionOf).entries()) {
    const wanted = [...versions].map(([api, version]) => `${api.name} v${version}`);
    const stage = new Stage(cluster, `${digest}-${round}-`, versions);
    try {
      await script(stage);
      const unsent = wanted.filter((request) => !stage.requestsSent.has(request));
      if (unsent.length > 0) throw new Error(`The case never sent ${unsent.join(', ')}.`);
    } catch (error) {
      return { sights: sights.concat(labelled(stage.sights, wanted)), failure: String(error.stack) };
    } finally {
      await tidy(stage).finally(() => stage.close());
    }
    sights.push(...labelled(stage.sights, wanted));
  }
  return { sights, failure: undefined };
}

function labelled(sights: Sight[], versions: string[]): Sight[] {
  const suffix = versions.length > 0 ? ` (${versions.join(', ')})` : '';
  return sights.map((sight) => ({ ...sight, label: sight.label + suffix }));
}
