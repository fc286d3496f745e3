import { PARTITIONER_TEMPLATES } from '../../src/shared/actors/code-templates.ts';
import { launchChromium } from '../../test/browser/app.ts';
import { brokerlab, BUILT } from '../../test/support/serve.ts';
import { SimWorld } from '../../test/world/sim-world.ts';
import { median } from '../usage.ts';
import { cluster, medianMs, timeMs, until, type Case } from './support.ts';

async function streamMs(producer: object, stream: object) {
  await using served = await cluster();
  await served.run({ type: 'topic.create', topic: 't', partitions: 3 });
  await served.run({ type: 'producer.save', producer: { name: 'p', topic: 't', ...producer } });
  return await timeMs(async () => {
    const all = { key: '{{phone}}', value: '{{n}}{{pad:100}}', recordsPerSecond: 500_000, ...stream };
    await served.run({ type: 'producer.start', name: 'p', stream: all });
    await until(async () => {
      const [{ state, pending, failed }] = (await served.call('getState')).producers;
      if (failed > 0) throw new Error('A send failed.');
      return state === 'idle' && pending === 0;
    }, 50);
  });
}

export const APP: Case[] = [
  {
    title: 'records through a custom partitioner',
    sizes: [200_000, 2_000_000],
    async run(count) {
      const ms = await streamMs({ partitioner: PARTITIONER_TEMPLATES['phone-prefix'].code }, { count });
      return { acknowledged: ms, rate: `${Math.round(count / ms)},000 a second` };
    },
  },
  {
    title: 'transactions of 10 records',
    sizes: [200, 2000],
    run: async (count) => ({
      committed: await streamMs(
        { settings: { 'transactional.id': 'x', 'retry.backoff.ms': '1' } },
        { count: 10 * count, commitEvery: 10 },
      ),
    }),
  },
  {
    title: 'topics, for a command',
    sizes: [5, 50],
    async run(topics) {
      await using served = await cluster();
      for (let index = 0; index < topics; index++)
        await served.run({ type: 'topic.create', topic: `t${index}` });
      return {
        '--version': await medianMs(() => brokerlab(['--version'], { command: BUILT })),
        status: await medianMs(() => served.cli('status')),
        'topics --describe': await medianMs(() =>
          served.cli('topics', '--describe', '--bootstrap-server', served.bootstrap),
        ),
        'lab list': await medianMs(() => brokerlab(['lab', 'list'], { command: BUILT })),
      };
    },
  },
  {
    title: 'partitions, for the page',
    sizes: [200, 2000],
    async run(partitions) {
      await using served = await cluster({ ui: true });
      await served.run({ type: 'topic.create', topic: 't', partitions });
      await using browser = await launchChromium();
      const [paints, stages] = [[], []];
      while (paints.length < 5) {
        await using page = await browser.newPage();
        await page.goto(served.uiUrl, { waitUntil: 'commit' });
        const shown = await page.waitForFunction(
          () => document.body.innerText.includes('Broker 0') && performance.now(),
        );
        stages.push(await shown.jsonValue());
        const painted = await page.waitForFunction(
          () => performance.getEntriesByName('first-contentful-paint')[0]?.startTime,
        );
        paints.push(await painted.jsonValue());
      }
      return { 'first paint': median(paints), 'the stage in the document': median(stages) };
    },
  },
  {
    title: 'simulated idle hours',
    sizes: [1, 10],
    async run(hours) {
      const sim = new SimWorld();
      sim.run({ type: 'topic.create', topic: 't', partitions: 6 });
      const empty = await timeMs(() => sim.advance(hours * 3_600_000));
      sim.saveConsumer();
      sim.run({ type: 'consumer.start', name: 'c' });
      return {
        'with a topic': empty,
        'with a consumer waiting too': await timeMs(() => sim.advance(hours * 3_600_000)),
      };
    },
  },
];
