/**
 * How the page bears a large topic under load: the longest task on each screen, and the time to jump to an offset.
 * It needs chromium and kcat. By default it writes about 6 GB to a temporary folder.
 */
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { App, launchChromium } from '../test/browser/app.ts';
import { OutsideProducer } from './page/outside-producer.ts';

const TOPIC = 'load';
const VALUE_BYTES = 100;
const GOAL_MS = 100;
/** The browser reports no shorter task. */
const LONG_TASK_MS = 50;

const { values: flags } = parseArgs({
  options: {
    records: { type: 'string', default: '10000000' },
    rate: { type: 'string', default: '100000' },
    seconds: { type: 'string', default: '8' },
    jumps: { type: 'string', default: '100' },
  },
});
const [records, rate, seconds, jumps] = ['records', 'rate', 'seconds', 'jumps'].map((name) => {
  if (!/^[1-9]\d*$/.test(flags[name])) throw new Error(`--${name} takes a whole number above 0.`);
  return Number(flags[name]);
});

/** The work on each screen includes opening it. */
const SCREENS: Record<string, (app: App) => Promise<unknown>> = {
  Stage: (app) => app.go('Stage'),
  Topics: (app) => app.go('Topics'),
  Partitions: (app) => app.openTopic(TOPIC, 'Partitions'),
  Files: (app) => app.openTopic(TOPIC, 'Files'),
  async 'Records, following'(app) {
    await app.openTopic(TOPIC, 'Records');
    await app.click('Follow');
  },
  async 'Records, searching'(app) {
    await app.find('searchbox', 'Search').fill('99999,');
    await app.page.keyboard.press('Enter');
  },
};

/** Silence would prove nothing, so it makes one long task, and waits to hear of it. */
function listenForLongTasks(app: App) {
  return app.page.evaluate(
    (ms) =>
      new Promise<void>((resolve, reject) => {
        globalThis.longTasksMs = [];
        new PerformanceObserver((list) => {
          globalThis.longTasksMs.push(...list.getEntries().map(({ duration }) => duration));
          resolve();
        }).observe({ type: 'longtask' });
        setTimeout(() => {
          for (const endMs = performance.now() + ms; performance.now() < endMs;);
        });
        setTimeout(() => reject(new Error('This browser reports no long tasks.')), 10_000);
      }),
    GOAL_MS,
  );
}

async function watch(app: App, work: () => Promise<unknown>) {
  const written = async () => (await app.partition(TOPIC)).highWatermark;
  const [before, startMs] = [await written(), performance.now()];
  await app.page.evaluate(() => (globalThis.longTasksMs = []));
  await work();
  const longestMs = Math.max(0, ...(await app.page.evaluate(() => globalThis.longTasksMs)));
  return {
    longestMs,
    recordsPerSecond: (1000 * ((await written()) - before)) / (performance.now() - startMs),
  };
}

/** From the Enter key to the first frame that is drawn with the offset in the top row. */
function timeJump(app: App, offset: number): Promise<number> {
  return app.page.evaluate(async (wanted) => {
    const input = document.querySelector<HTMLInputElement>('input[aria-label="Go to offset"]');
    const top = () =>
      document.querySelector('table[aria-label^="Records of"] tbody th')?.textContent.replace(/\D/g, '');
    const startMs = performance.now();
    input.value = wanted;
    input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
    do await new Promise(requestAnimationFrame);
    while (top() !== wanted && performance.now() - startMs < 10_000);
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - startMs;
  }, String(offset));
}

async function measure(app: App) {
  await app.page.emulateMedia({ reducedMotion: 'no-preference' });
  await listenForLongTasks(app);
  const screens = {};
  for (const [name, open] of Object.entries(SCREENS))
    screens[name] = await watch(app, () => open(app).then(() => sleep(1000 * seconds)));

  await app.click('Close the search');
  const jumpsMs: number[] = [];
  screens['Records, jumping'] = await watch(app, async () => {
    while (jumpsMs.length < jumps) jumpsMs.push(await timeJump(app, Math.floor(Math.random() * records)));
  });
  return { screens, jumpsMs: jumpsMs.sort((a, b) => a - b) };
}

function report({ screens, jumpsMs }) {
  console.log(
    `${cpus().length} cores, ${cpus()[0].model}. ${records} records of ${VALUE_BYTES} bytes, on 3 replicas.`,
  );
  const rows = Object.entries<{ longestMs: number; recordsPerSecond: number }>(screens);
  console.table(
    rows.map(([screen, { longestMs, recordsPerSecond }]) => ({
      screen,
      'longest task, ms': longestMs ? Math.round(longestMs) : `under ${LONG_TASK_MS}`,
      'records a second': Math.round(recordsPerSecond),
    })),
  );
  const at = (share: number) => jumpsMs[Math.ceil(share * jumpsMs.length) - 1].toFixed(0);
  console.log(
    `Jump to an offset: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms.`,
  );

  const misses = [
    ...rows
      .filter(([, { longestMs }]) => longestMs > GOAL_MS)
      .map(([name]) => `${name}: a task over ${GOAL_MS} ms.`),
    ...rows
      .filter(([, each]) => each.recordsPerSecond < 0.95 * rate)
      .map(([name]) => `${name}: the load fell short.`),
    ...(jumpsMs.at(-1) > GOAL_MS ? [`A jump took over ${GOAL_MS} ms.`] : []),
  ];
  console.log(misses.join('\n') || `No task and no jump took over ${GOAL_MS} ms.`);
}

const browser = await launchChromium();
const app = await App.open(browser);
try {
  await app.run({ type: 'topic.create', topic: TOPIC, partitions: 1 });
  console.error(`Writing ${records} records…`);
  const filler = new OutsideProducer(app.served.bootstrap, TOPIC, VALUE_BYTES);
  await filler.send(records);
  await filler.close();

  console.error(`Measuring at ${rate} records a second…`);
  const producer = new OutsideProducer(app.served.bootstrap, TOPIC, VALUE_BYTES);
  void producer.send(Infinity, rate);
  report(await measure(app).finally(() => producer.close()));
  if (app.complaints.length > 0) throw new Error(app.complaints.join('\n'));
} finally {
  await app.close();
  await browser.close();
}
