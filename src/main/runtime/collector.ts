/** Small enough to stay in the processor's cache, and more than the tail cache holds, so that a batch dies young. */
const BUFFER_BYTES_PER_SCAVENGE = 8 * 1024 * 1024;
/** Both halves together. V8 would go on to four times this. */
const YOUNG_GENERATION_BYTES = 32 * 1024 * 1024;
const LOOK_MS = 250;

let scavenge: (() => void) | undefined;
let bufferBytes = 0;

/**
 * A broker's garbage is nearly all buffers, which V8 frees only by a full collection. Under load that costs more
 * than the broker's own work, so the brokers' thread sweeps its young buffers itself.
 *
 * Call it once the program is loaded: code that was cached under other flags is compiled again.
 */
export function tuneCollector(): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  // Later versions have dropped this flag, and would complain of it on standard error.
  if (parseInt(process.versions.v8) < 15) setFlagsFromString('--external-memory-accounted-in-global-limit');
  setFlagsFromString('--heap-growing-percent=100');
  setFlagsFromString('--no-parallel-scavenge');
  setFlagsFromString('--no-concurrent-array-buffer-sweeping');
  setFlagsFromString('--expose-gc');
  let gc: NodeJS.GCFunction | undefined;
  scavenge = () => {
    gc ??= process.getBuiltinModule('node:vm').runInNewContext('gc') as NodeJS.GCFunction;
    gc({ type: 'minor' });
  };
  capYoungGeneration();
}

/** For those who allocate buffers in bulk: sockets, files and codecs. */
export function countBuffer(sizeBytes: number): void {
  if ((bufferBytes += sizeBytes) < BUFFER_BYTES_PER_SCAVENGE) return;
  bufferBytes = 0;
  scavenge?.();
}

/** Its limit is fixed at launch, but its growth can be stopped, and allowed again after an idle spell shrinks it. */
function capYoungGeneration(): void {
  const { getHeapSpaceStatistics, setFlagsFromString } = process.getBuiltinModule('node:v8');
  // Unknown at first: the flag is the process's, and outlives a worker that set it.
  let mayGrow: boolean | undefined;
  setInterval(() => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space');
    const hasRoom = (young?.space_size ?? 0) < YOUNG_GENERATION_BYTES;
    if (hasRoom !== mayGrow) setFlagsFromString(`--semi-space-growth-factor=${hasRoom ? 2 : 1}`);
    mayGrow = hasRoom;
  }, LOOK_MS).unref();
}
