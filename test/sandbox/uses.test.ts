import { beforeAll, describe, expect, test } from 'vitest';
import { preloadSandbox } from '../../src/main/sandbox/load.ts';
import { start } from '../world/consumer-scenes.ts';
import { withProducer } from '../world/producer-support.ts';

beforeAll(preloadSandbox);

const messageOf = (work: () => unknown) => {
  try {
    return JSON.stringify(work());
  } catch (error) {
    return error.message;
  }
};

function sending(spec) {
  const sim = withProducer(spec, 1, { racks: ['a'] });
  const outcome = messageOf(() => sim.send('a'));
  sim.advance(1000);
  return outcome + JSON.stringify(sim.producer);
}

/** Each runs the body in one of the places that take code, and gives all that its user is told. */
const USES = {
  onSend: (body) => sending({ interceptors: [`function onSend(record) { ${body} }`] }),
  onAcknowledgement: (body) => sending({ interceptors: [`function onAcknowledgement() { ${body} }`] }),
  serializer: (body) => sending({ valueSerializer: `function serialize() { ${body} }` }),
  partitioner: (body) => sending({ partitioner: `function partition() { ${body} }` }),
  'top level': (body) => messageOf(() => sending({ partitioner: `${body}\nfunction partition() {}` })),
  preview: (body) => {
    const producer = { topic: 't', partitioner: `function partition() { ${body} }` };
    return messageOf(() =>
      withProducer({}, 1, { racks: ['a'] }).call('previewPipeline', { producer, keys: ['k'] }),
    );
  },
  transform: (body) => {
    const sim = withProducer({}, 1, { racks: ['a'] });
    sim.send('a');
    sim.run({ type: 'topic.create', topic: 'out' });
    start(sim, {
      shape: 'consume-transform-produce',
      output: { topic: 'out', transform: `function transform() { ${body} }` },
    });
    sim.until(() => sim.consumer().state === 'failed');
    return sim.consumer().lastFailure.message;
  },
};

describe.each(Object.keys(USES))('%s', (use) => {
  test.each([
    ['for (;;);', /million steps|was stopped/],
    ['const dive = () => dive() + 1; dive();', /stack overflow/],
    ['const kept = []; for (;;) kept.push(new ArrayBuffer(1e6));', /out of memory/],
    ['new ArrayBuffer(1e9);', /out of memory/],
  ])('%s is stopped with the reason, and other code still runs', (body, reason) => {
    expect(USES[use](body)).toMatch(reason);
    expect(
      withProducer({ partitioner: '() => new Uint8Array(5e6).length % 3' }, 3, { racks: ['a'] }).send('a')[0]
        .partition,
    ).toBe(2);
  });
});
