import type { App } from '../app.ts';

/** What tests of any screen read from the ledger's counters. */
export const ledgerSteps = (app: App) => ({
  counter(title: string) {
    return app.find('link', new RegExp(`^${title} \\d`), app.find('region', 'Ledger counters'));
  },

  async count(title: string) {
    return Number((await app.counter(title).innerText()).replace(/\D/g, ''));
  },
});
