/** Older work counts for half once this much real time has been measured. */
const MEMORY_MS = 1000;
/** The brokers wait while code runs, so patience has an end. */
const MAX_FACTOR = 10;

function cpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** How much real time this thread has lately needed for each unit of CPU time. */
export class Slowdown {
  #realMs = 1;
  #cpuMs = 1;

  get factor(): number {
    return Math.min(MAX_FACTOR, Math.max(1, this.#realMs / this.#cpuMs));
  }

  /** Call what it returns when the work is done. */
  measure(): () => void {
    const [realSinceMs, cpuSinceMs] = [performance.now(), cpuMs()];
    return () => {
      const kept = this.#realMs > MEMORY_MS ? 0.5 : 1;
      this.#realMs = kept * this.#realMs + performance.now() - realSinceMs;
      this.#cpuMs = kept * this.#cpuMs + cpuMs() - cpuSinceMs;
    };
  }
}
