import type { LabCluster } from '../../shared/labs/lab.ts';
import type { MirrorOptions, MirrorStatus } from '../../shared/mirror/mirror.ts';
import { UserError } from '../../shared/user-error.ts';
import { Mirror } from '../client/mirror/mirror.ts';
import type { End } from '../client/mirror/side.ts';
import type { Clock } from '../runtime/clock.ts';
import { Process } from '../runtime/process.ts';
import type { Random } from '../runtime/random.ts';
import type { Task } from '../runtime/task.ts';
import { planOf } from '../world/mirror-plan.ts';
import type { World } from '../world/world.ts';

const HOST = 'mirror';

interface Route {
  readonly from: World;
  readonly to: World;
  readonly sourceAlias: LabCluster;
  readonly targetAlias: LabCluster;
}

/** The mirror out of one of a lab's two clusters. */
export class LabMirror {
  readonly #clock: Clock;
  readonly #random: Random;
  readonly #route: Route;
  #life: { process: Process; mirror: Mirror } | undefined;

  constructor(clock: Clock, random: Random, route: Route) {
    this.#clock = clock;
    this.#random = random;
    this.#route = route;
  }

  /** After its end, as it last was. */
  status(): MirrorStatus {
    if (!this.#life) throw new UserError('The mirror has not been started.');
    return this.#life.mirror.status();
  }

  *start(options: Omit<MirrorOptions, 'sourceAlias' | 'targetAlias'>): Task {
    if (this.#life?.process.state === 'running') throw new UserError('The mirror is running already.');
    const { from, to, ...aliases } = this.#route;
    const process = new Process(this.#clock, HOST);
    const endOf = ({ cluster }: World): End => ({
      environment: { process, dial: cluster.dialFrom(process), random: this.#random },
      settings: { 'bootstrap.servers': cluster.bootstrapServers, 'client.id': HOST },
    });
    const mirror = new Mirror(endOf(from), endOf(to), planOf({ ...options, ...aliases }));
    this.#life = { process, mirror };
    yield* mirror.start();
  }

  *stop(): Task {
    if (this.#life?.process.state === 'running') yield* this.#life.mirror.stop();
    this.crash();
  }

  crash(): void {
    this.#life?.process.kill();
  }
}
