import { DEFAULT_PORT } from '../../shared/cluster/spec.ts';
import type { Setup } from '../../shared/labs/setup.ts';
import type { Clock } from '../runtime/clock.ts';
import type { Random } from '../runtime/random.ts';
import { all, type Task } from '../runtime/task.ts';
import { World } from '../world/world.ts';
import type { EventLog } from './event-log.ts';
import type { Lab } from './file/lab.ts';
import { checkPartitionCounts, type MeteredFiles } from './limits.ts';
import type { Site } from './measures/site.ts';
import { LabMirror } from './mirror.ts';
import { clusterSpecOf, refusalOf } from './setup/commands.ts';

const STANDBY_PORT = DEFAULT_PORT + 100;

interface Ground {
  readonly clock: Clock;
  readonly random: Random;
  readonly files: MeteredFiles;
  readonly events: EventLog;
}

/** Opens a lab's cluster, and its standby if it has one: another world, on the same clock. */
export function* openSite(lab: Lab, setup: Setup, ground: Ground): Task<Site> {
  const { clock, events, files } = ground;
  const world = yield* openWorld(lab, setup, [], ground);
  if (!lab.standby) return { clock, world, events };
  const random = ground.random.fork('standby');
  const apart = { clock, random, files: files.sibling(), events: events.sibling() };
  let other: World;
  try {
    other = yield* openWorld(lab, lab.standby, ['standby'], apart);
  } catch (error) {
    yield* world.close();
    throw error;
  }
  const draws = random.fork('mirrors');
  const out = new LabMirror(clock, draws, {
    from: world,
    to: other,
    sourceAlias: 'primary',
    targetAlias: 'standby',
  });
  const back = new LabMirror(clock, draws, {
    from: other,
    to: world,
    sourceAlias: 'standby',
    targetAlias: 'primary',
  });
  return {
    clock,
    world,
    events,
    mirror: out,
    standby: { clock, world: other, events: apart.events, mirror: back },
  };
}

export function* closeSite({ world, mirror, standby }: Site): Task {
  mirror?.crash();
  yield* all([world.close(), ...(standby ? [closeSite(standby)] : [])]);
}

function* openWorld(lab: Lab, setup: Setup, base: string[], { events, ...ground }: Ground): Task<World> {
  const runtime = { ...ground, latencyMs: () => lab.latency };
  const spec = clusterSpecOf(setup, base.length > 0 ? STANDBY_PORT : DEFAULT_PORT);
  try {
    checkPartitionCounts(setup.cluster);
    return yield* World.open({ runtime, spec, onEvent: events.add });
  } catch (error) {
    throw refusalOf(lab, setup, ['cluster'], error, base);
  }
}
