import { STEP_LIMIT_MS, type ClockControl, type ClockStatus } from '../../shared/clock.ts';
import { UserError } from '../../shared/user-error.ts';
import type { LiveClock } from './live-clock.ts';

/** A world tells of its changes by its own clock, so a slowed one has to be looked at by the machine's. */
const LOOK_MS = 100;

/** Runs a live cluster's clock as the user asks, unless an outside client needs real time. */
export class LivePace {
  readonly #clock: LiveClock;
  readonly #onChange: () => void;
  #paused = false;
  #speed = 1;
  #heldBy: ClockStatus['heldBy'] = null;
  #looking: NodeJS.Timeout | undefined;

  constructor(clock: LiveClock, onChange: () => void) {
    this.#clock = clock;
    this.#onChange = onChange;
  }

  get isRealTime(): boolean {
    return !this.#paused && this.#speed === 1;
  }

  status(): Omit<ClockStatus, 'waitingCommands'> {
    return {
      paused: this.#paused,
      speed: this.#speed,
      nowMs: this.#clock.nowMs(),
      wallMs: this.#clock.wallMs(),
      heldBy: this.#heldBy,
      canFastForward: false,
    };
  }

  async control(control: ClockControl, beginStep: () => () => boolean): Promise<void> {
    if (control.action === 'resume') return this.#set(false, this.#speed);
    if (control.action === 'speed' && control.speed === 1) return this.#set(this.#paused, 1);
    if (this.#heldBy)
      throw new UserError('The cluster runs in real time while an outside client is connected.');
    if (control.action === 'speed') {
      if (control.speed > 1) throw new UserError('Only a simulated cluster can run faster than real time.');
      return this.#set(this.#paused, control.speed);
    }
    this.#set(true, this.#speed);
    if (control.action === 'step') await this.hurryUntil(beginStep());
  }

  /** Lets a paused or slowed clock run ahead. */
  async hurryUntil(condition: () => boolean): Promise<void> {
    if (this.isRealTime) return;
    await this.#clock.advanceUntil(() => this.isRealTime || condition(), STEP_LIMIT_MS);
    this.#onChange();
  }

  /** A real client's timeouts go by its own clock, so the cluster must keep up with it. */
  holdForOutsideClients(areConnected: boolean): void {
    this.#heldBy = areConnected ? 'outside-client' : null;
    if (areConnected) this.returnToRealTime();
    else this.#onChange();
  }

  returnToRealTime(): void {
    this.#set(false, 1);
    this.#clock.rejoinRealTime();
  }

  #set(paused: boolean, speed: number): void {
    this.#paused = paused;
    this.#speed = speed;
    this.#clock.setSpeed(paused ? 0 : speed);
    clearInterval(this.#looking);
    if (!this.isRealTime) this.#looking = setInterval(this.#onChange, paused ? 5 * LOOK_MS : LOOK_MS);
    this.#onChange();
  }
}
