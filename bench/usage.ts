// What processes use, as Linux's /proc tells it.
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const TICK_MS = 10;

const sum = (pids: number[], read: (pid: number) => number) =>
  pids.reduce((total, pid) => total + read(pid), 0);

function statusMb(pids: number[], field: string) {
  const pattern = new RegExp(`${field}:\\s+(\\d+)`);
  return sum(pids, (pid) => Number(pattern.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1])) / 1024;
}

export const residentMb = (...pids: number[]) => statusMb(pids, 'VmRSS');
export const peakMb = (...pids: number[]) => statusMb(pids, 'VmHWM');
export const resetPeak = (pid: number) => writeFileSync(`/proc/${pid}/clear_refs`, '5');
export const openFiles = (pid: number) => readdirSync(`/proc/${pid}/fd`).length;

/** User and system time, of all threads. */
export function cpuMs(...pids: number[]) {
  return sum(pids, (pid) => {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
    return (Number(fields[11]) + Number(fields[12])) * TICK_MS;
  });
}

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}

/**
 * A virtual machine hands free memory back to its host, and the first touch of such a page costs several times
 * the write itself. Filling the page cache and emptying it again, just before a load, spares the load that.
 */
export function wakeMemory(scratch: string, sizeBytes: number) {
  const path = join(scratch, 'ballast');
  const chunk = Buffer.alloc(10e6);
  for (let bytes = 0; bytes < sizeBytes; bytes += chunk.length) appendFileSync(path, chunk);
  rmSync(path);
}
