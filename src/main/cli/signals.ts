const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Returns a function that stops listening. A repeat never forces the exit: one Ctrl-C arrives once from
 * the terminal and again from each parent that passes it on.
 */
export function onStopSignal(listener: (signal: NodeJS.Signals) => void): () => void {
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
  return () => STOP_SIGNALS.forEach((signal) => process.off(signal, listener));
}
