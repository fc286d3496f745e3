import type { Bridge } from '../../shared/wire.ts';

/** The waits between tries. They go on for some minutes after the connection counts as lost. */
const RETRY_DELAYS_MS = [50, 400, 1_000, ...Array<number>(60).fill(5_000)];
const TRIES_BEFORE_LOST = 3;

/**
 * A socket that dials again when it drops. `onBreak` says that no question so far will be answered; none is sent twice,
 * since it may have been a command. Those asked afterwards wait for the next socket.
 */
export function socketBridge(onBreak: (status: 'reconnecting' | 'lost') => void): Bridge {
  // Relative to the page's address, which holds the token.
  const address = new URL('api', location.href).href.replace(/^http/, 'ws');
  const unsent: string[] = [];
  let hear: (answer: string) => void = () => {};
  let open: WebSocket | undefined;
  let failures = 0;

  function dial(): void {
    const socket = new WebSocket(address);
    socket.addEventListener('message', (event) => hear(event.data as string));
    socket.addEventListener('open', () => {
      open = socket;
      for (const question of unsent.splice(0)) socket.send(question);
      if (failures >= TRIES_BEFORE_LOST) onBreak('reconnecting');
      failures = 0;
    });
    socket.addEventListener('close', () => {
      if (open) {
        open = undefined;
        onBreak('reconnecting');
      } else if (++failures === TRIES_BEFORE_LOST) {
        unsent.length = 0;
        onBreak('lost');
      }
      const delayMs = RETRY_DELAYS_MS[failures];
      if (delayMs !== undefined) setTimeout(dial, delayMs);
    });
  }

  dial();
  return {
    send: (question) => (open ? open.send(question) : void unsent.push(question)),
    listen: (onAnswer) => (hear = onAnswer),
  };
}
