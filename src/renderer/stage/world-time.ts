import type { ClockStatus } from '../../shared/clock.ts';
import { formatTime } from '../ui/format.ts';

const digits = (number: number, count: number): string => String(Math.floor(number)).padStart(count, '0');

/** A virtual clock's date means nothing, so its moments are counted from its start. */
export const virtualStartMs = ({ canFastForward, wallMs, nowMs }: ClockStatus): number | undefined =>
  canFastForward ? wallMs - Math.floor(nowMs) : undefined;

export function formatWorldTime(wallMs: number, startMs: number | undefined, precise: boolean): string {
  const ms = wallMs - (startMs ?? 0);
  const seconds =
    startMs === undefined ? formatTime(ms) : `${digits(ms / 60_000, 2)}:${digits((ms / 1000) % 60, 2)}`;
  return precise ? `${seconds}.${digits(ms % 1000, 3)}` : seconds;
}
