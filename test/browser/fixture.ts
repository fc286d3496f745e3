import { expect, test as base } from 'vitest';
import { App, launchChromium, PATIENCE_MS } from './app.ts';

/** Each test has a cluster and a page of its own. It fails if the page complains, or ends up inaccessible. */
export const test = base.extend({
  browser: [
    // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
    async ({}, use) => {
      const browser = await launchChromium();
      await use(browser);
      await browser.close();
    },
    { scope: 'file' },
  ],
  open: async ({ browser }, use) => {
    const apps: App[] = [];
    await use(async (options) => apps[apps.push(await App.open(browser, options)) - 1]);
    try {
      for (const app of apps) await app.audit();
      expect(apps.flatMap((app) => app.complaints)).toEqual([]);
    } finally {
      await Promise.all(apps.map((app) => app.close()));
    }
  },
  app: async ({ open }, use) => use(await open()),
});

/** Waits for what the page shows to meet an expectation. */
export const soon = (read: () => unknown) => expect.poll(read, { timeout: PATIENCE_MS, interval: 50 });

export const textOf = (locator) => soon(async () => (await locator.allInnerTexts()).join('\n'));

/** A killed broker is fenced within two seconds, and not nine. */
export const QUICK_FENCING = { 'broker.session.timeout.ms': 2000, 'broker.heartbeat.interval.ms': 200 };
