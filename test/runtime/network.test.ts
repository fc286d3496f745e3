import { expect, it } from 'vitest';
import { Network } from '../../src/main/runtime/network.ts';
import { Process } from '../../src/main/runtime/process.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';

function connected() {
  const clock = new VirtualClock();
  const link = { delayMs: 1 };
  const network = new Network(clock, () => link.delayMs);
  const [server, client] = [new Process(clock, 0), new Process(clock, 'client')];
  const heard = { server: [], client: [] };
  const receiver = (log) => ({
    onMessage: (message) => log.push(message),
    onClose: () => log.push('closed'),
  });
  network.listen(server, 'server', () => receiver(heard.server));
  const dial = (address = 'server') => network.dialFrom(client)(address, receiver(heard.client));
  return { clock, link, network, server, client, heard, dial };
}

it('keeps messages in order when the delay falls', () => {
  const { clock, link, heard, dial } = connected();
  const channel = dial();
  link.delayMs = 50;
  channel.send('slow');
  link.delayMs = 1;
  channel.send('quick');
  clock.advance(49);
  expect(heard.server).toEqual([]);
  clock.advance(1);
  expect(heard.server).toEqual(['slow', 'quick']);
});

it('holds messages on a blocked route, and delivers them all when it opens', () => {
  const { clock, link, network, heard, dial } = connected();
  const channel = dial();
  link.delayMs = Infinity;
  channel.send('a');
  channel.send('b');
  clock.advance(60_000);
  expect(heard.server).toEqual([]);
  link.delayMs = 1;
  network.retryBlocked();
  clock.advance(1);
  expect(heard.server).toEqual(['a', 'b']);
});

it('delivers what a process sent before it died, unless the route was blocked', () => {
  for (const [delayMs, expected] of [
    [5, ['last words', 'closed']],
    [Infinity, ['closed']],
  ]) {
    const { clock, link, network, client, heard, dial } = connected();
    const channel = dial();
    clock.advance(1);
    link.delayMs = delayMs;
    channel.send('last words');
    client.kill();
    link.delayMs = 1;
    network.retryBlocked();
    clock.advance(10);
    expect(heard.server).toEqual(expected);
  }
});

it('refuses a connection where nothing listens, and leaves one to a frozen process waiting', () => {
  const { clock, server, heard, dial } = connected();
  dial('nowhere');
  clock.advance(10);
  expect(heard.client).toEqual(['closed']);
  server.freeze();
  dial().send('hello');
  clock.advance(10);
  expect(heard).toEqual({ client: ['closed'], server: [] });
  server.thaw();
  expect(heard.server).toEqual(['hello']);
});
