import { z } from 'zod';
import type { Command } from './commands.ts';

/** Milliseconds of the world for each real one. Those above 1 need a clock that can fast-forward. */
export const SPEEDS = [0.01, 0.05, 0.25, 1, 4, 16] as const;

/** How long a message travels where it is meant to be seen: two seconds on screen at the slowest speed. */
export const TRANSIT_MS = 20;

/** A step that meets nothing worth seeing ends after this much of the world's time. */
export const STEP_LIMIT_MS = 10_000;

/** Pacing changes nothing in a world, so these are not commands, and no lab replays them. */
export const clockControlSchema = z.discriminatedUnion('action', [
  /** A step leaves the clock paused. */
  z.strictObject({ action: z.enum(['pause', 'resume', 'step']) }),
  z.strictObject({ action: z.literal('speed'), speed: z.literal(SPEEDS) }),
]);

export type ClockControl = z.output<typeof clockControlSchema>;

export interface ClockStatus {
  paused: boolean;
  /** The speed at which it runs, or will once resumed. */
  speed: number;
  /** The world's monotonic time, in which messages are sent and due. */
  nowMs: number;
  /** The world's time of day, which timestamps and the timeline use. */
  wallMs: number;
  /** Why it can neither pause nor change speed just now. */
  heldBy: 'outside-client' | null;
  /** Its time is virtual, and is shown as the time since its start. */
  canFastForward: boolean;
  /** Commands that have begun, and need more of the world's time to end. */
  waitingCommands: number;
}

/**
 * Setting up is not what a user pauses to watch, so these take what time they need from a paused or slowed
 * clock. Every other command, such as a send or a clean stop, waits for it.
 */
export const carriesClock = ({ type }: Command): boolean =>
  /^(topic|broker|group)\.|^terminal\.(?!input)|^(producer|consumer)\.(save|change|copy|seek|delete)$/.test(
    type,
  );
