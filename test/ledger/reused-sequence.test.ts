import { expect, test } from 'vitest';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { Produce } from '../../src/main/protocol/messages/produce.ts';
import { Outside } from './outside.ts';

/** An outside producer whose later Produce requests carry its first batch, and so that one's sequence numbers. */
function forgetful(sim: Outside) {
  const [environment, settings] = sim.outsider({ 'transactional.id': 'copier' });
  let first;
  const dial = (address, receiver) => {
    const channel = environment.dial(address, receiver);
    return {
      close: () => channel.close(),
      send: (request) =>
        channel.send(request.api === Produce ? { ...request, body: (first ??= request.body) } : request),
    };
  };
  const producer = new Producer({ ...environment, dial }, settings);
  sim.clock.run(producer.initTransactions());
  return (ending: 'commitTransaction' | 'abortTransaction') => {
    producer.beginTransaction();
    for (const value of ['a', 'b']) producer.send({ topic: 't', partition: 0, value });
    sim.clock.run(producer.flush());
    sim.clock.run(producer[ending]());
    sim.advance(1000);
  };
}

test('a batch that is taken for a repeat of an aborted one is lost, once its transaction commits', () => {
  const sim = new Outside({}, { saved: true });
  const transact = forgetful(sim);
  transact('abortTransaction');
  transact('abortTransaction');
  expect(sim.findings).toEqual([]);
  transact('commitTransaction');
  sim.advance(5000);
  sim.killAndReopen();
  expect(sim.findings).toMatchObject([{ verdict: 'lost', count: 2, ranges: [], cure: 'flush-before-abort' }]);
});

test('a repeat within one transaction loses nothing', () => {
  const sim = new Outside();
  sim.run({ type: 'request.drop', api: 'Produce', lose: 'response' });
  forgetful(sim)('commitTransaction');
  expect([sim.findings, sim.partition().highWatermark]).toEqual([[], 3]);
});
