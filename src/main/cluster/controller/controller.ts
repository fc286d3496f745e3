import { CONTROLLER_ID } from '../../../shared/cluster/spec.ts';
import type { ClusterEvent } from '../../../shared/events/cluster.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import type { Process } from '../../runtime/process.ts';
import type { Random } from '../../runtime/random.ts';
import { Signal } from '../../runtime/signal.ts';
import { NO_LEADER } from '../../storage/metadata-records.ts';
import { tryToSave } from '../../storage/metadata-store.ts';
import type { MetadataImage } from '../metadata/image.ts';
import { SettingsView } from '../metadata/settings-view.ts';
import { Change, type Decide } from './change.ts';
import { Membership } from './membership.ts';
import type { MetadataLog } from './metadata-log.ts';

export interface ControllerOptions {
  readonly process: Process;
  readonly random: Random;
  readonly log: MetadataLog;
  staticOverrides(): Overrides;
  /** Whether a majority of the candidates would store a change just now. */
  hasMajority(): boolean;
  emit(event: ClusterEvent): void;
}

/** The active controller, for one epoch. It decides a change, commits it, and only then lets brokers see it. */
export class Controller {
  readonly process: Process;
  readonly random: Random;
  readonly log: MetadataLog;
  readonly image: MetadataImage;
  readonly settings: SettingsView;
  readonly membership: Membership;
  readonly committed = new Signal();
  readonly #options: ControllerOptions;

  constructor(options: ControllerOptions) {
    this.#options = options;
    this.process = options.process;
    this.random = options.random;
    this.log = options.log;
    this.image = options.log.image;
    this.settings = new SettingsView(this.image, CONTROLLER_ID, options.staticOverrides);
    this.membership = new Membership(this);

    this.#reviewPartitions(
      () => this.settings.broker['leader.imbalance.check.interval.seconds'] * 1000,
      ({ leader, replicas }) =>
        this.settings.broker['auto.leader.rebalance.enable'] &&
        leader !== replicas[0] && { election: 'preferred' },
    );
    this.#reviewPartitions(
      () => this.settings.broker['unclean.leader.election.interval.ms'],
      ({ leader }) => leader === NO_LEADER && {},
    );
  }

  /**
   * Commits what `decide` puts into the change. Without a majority the controller dies instead,
   * and with it its connections: whatever its caller goes on to answer reaches nobody.
   */
  commit<T>(decide: (change: Change) => T): T {
    const change = new Change(this.image, this.settings);
    const result = decide(change);
    if (change.records.length === 0) return result;
    if (!this.#options.hasMajority()) this.process.kill();
    if (this.process.state === 'dead') return result;
    this.log.append(change.records);
    for (const event of change.events) this.#options.emit(event);
    // At once, so that the brokers hear of a change no later than whoever asked for it.
    this.committed.notify();
    return result;
  }

  #reviewPartitions(periodMs: () => number, decide: Decide): void {
    this.process.every(periodMs, () => tryToSave(() => this.commit((change) => change.changeEach(decide))));
  }
}
