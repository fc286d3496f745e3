/**
 * A broker's garbage is nearly all buffers. The V8 of Node 24 answers them with a full collection every few
 * megabytes, which under load costs more than all of the broker's own work. These let it collect the young
 * ones cheaply, and the rest when memory has doubled.
 *
 * Call it once the program is loaded: code that was cached under other flags is compiled again.
 */
export function tuneCollector(): void {
  // V8 complains on standard error of a flag that it does not know.
  if (!process.versions.v8.startsWith('13.')) return;
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--external-memory-accounted-in-global-limit');
  setFlagsFromString('--heap-growing-percent=100');
}
