const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Returns a function that stops listening. A repeat never forces the exit: one Ctrl-C arrives once from
 * the terminal and again from each parent that passes it on.
 */
export function onStopSignal(listener: (signal: NodeJS.Signals) => void): () => void {
  for (const signal of STOP_SIGNALS) process.on(signal, listener);
  return () => STOP_SIGNALS.forEach((signal) => process.off(signal, listener));
}

/** `npm start` passes a signal only to its shell, which dies of it and would leave us running. */
export function stopWithNpm(): void {
  const { npm_package_name: name, npm_lifecycle_event: script } = process.env;
  if (name !== 'brokerlab' || script !== 'start') return;
  const shell = process.ppid;
  setInterval(() => process.ppid !== shell && process.kill(process.pid, 'SIGTERM'), 250).unref();
}
