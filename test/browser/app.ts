import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';
import { callRemote } from '../../src/main/web/remote.ts';
import { serve, type Served, type ServeOptions } from '../support/serve.ts';
import { accessibilityFindings } from './accessibility.ts';
import { ledgerSteps } from './steps/ledger.ts';
import { producerSteps } from './steps/producers.ts';
import { topicSteps } from './steps/topics.ts';

export const PATIENCE_MS = 45_000;

export function launchChromium() {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  if (!executablePath) throw new Error('The browser tests need chromium on the PATH.');
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  return chromium.launch({ executablePath, args });
}

/** The built page on a real `serve --ui`, driven by roles and labels as a user would. It has the methods of steps/ too. */
export class App {
  readonly page: Page;
  readonly served: Served;
  /** Console errors and warnings, uncaught errors, native dialogs, and requests to any other origin. */
  readonly complaints: string[] = [];

  static async open(browser: Browser, options: ServeOptions = {}, deviceScaleFactor = 1) {
    const [served, page] = await Promise.all([
      serve({ ...options, ui: true }),
      browser.newPage({
        viewport: { width: 1280, height: 800 },
        locale: 'en-US',
        reducedMotion: 'reduce',
        deviceScaleFactor,
        permissions: ['clipboard-read', 'clipboard-write'],
      }),
    ]);
    const app = new App(page, served);
    await page.goto(served.uiUrl);
    return app;
  }

  constructor(page: Page, served: Served) {
    this.page = page;
    this.served = served;
    Object.assign(this, topicSteps(this), producerSteps(this), ledgerSteps(this));
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => this.complaints.push(String(error)));
    page.on('dialog', (dialog) => this.complaints.push(`A native dialog said ${dialog.message()}`));
    page.on('console', (message) => {
      // A page goes on dialling a Brokerlab that the test has stopped, and Chromium reports each try.
      if (served.wasStopped && /^WebSocket connection to .* failed/.test(message.text())) return;
      if (['error', 'warning'].includes(message.type())) this.complaints.push(message.text());
    });
    page.on('request', (request) => {
      if (!request.url().startsWith(served.uiUrl)) this.complaints.push(`Requested ${request.url()}`);
    });
  }

  async close() {
    await this.page.close();
    await this.served.dispose();
  }

  /** Calls the API behind the page's back, and resolves once the page shows a state at least as new. */
  async call(method, input = {}, scopeId?: string) {
    const value = await this.#ask(method, input, scopeId);
    if (method !== 'getState') await this.#letPageHear();
    return value;
  }

  async run(...commands) {
    for (const command of commands) await this.#ask('run', command);
    await this.#letPageHear();
  }

  async #ask(method, input, scopeId?: string) {
    const outcome = await callRemote(this.served.dataDir, method, input, scopeId);
    if (!outcome.ok) throw new Error(`${JSON.stringify(input)}: ${outcome.failure.message}`);
    return outcome.value;
  }

  /** As the page does after a command of its own. Vue leaves the app on the element that it is mounted on. */
  #letPageHear() {
    return this.page.evaluate(() => {
      const pinia = document.querySelector('#app')?.__vue_app__.config.globalProperties.$pinia;
      return pinia?._s.get('workbench').refresh();
    });
  }

  async partition(topic: string, index = 0) {
    const { cluster } = await this.call('getState');
    return cluster.topics.find(({ name }) => name === topic).partitions[index];
  }

  /** Changes the system's language, which the page follows until the user has chosen one. */
  setSystemLanguage(tag: string) {
    return this.page.evaluate((value) => {
      Object.defineProperty(navigator, 'languages', { value: [value], configurable: true });
      dispatchEvent(new Event('languagechange'));
    }, tag);
  }

  find(role: Parameters<Page['getByRole']>[0], name?: string | RegExp, within: Page | Locator = this.page) {
    return within.getByRole(role, { name, exact: true });
  }

  get dialog() {
    return this.find('dialog').or(this.find('alertdialog'));
  }

  go(screen: string) {
    return this.find('link', screen, this.find('navigation', 'Screens')).click();
  }

  click(button: string, within?: Locator) {
    return this.find('button', button, within).first().click();
  }

  async choose(menu: string, item: string) {
    await this.click(menu);
    await this.find('menuitem', item).or(this.find('menuitemradio', item)).click();
  }

  /** Picks one of a row of radio buttons. */
  pick(group: string, choice: string, within?: Locator) {
    return this.find('radio', choice, this.find('radiogroup', group, within)).click();
  }

  /** Fills in text fields and selects, by their labels. */
  async fill(fields: Record<string, string | number>, within: Page | Locator = this.dialog) {
    for (const [label, value] of Object.entries(fields)) {
      const field = within.getByLabel(label, { exact: true });
      const isSelect = await field.evaluate(({ tagName }) => tagName === 'SELECT');
      await (isSelect ? field.selectOption({ label: String(value) }) : field.fill(String(value)));
    }
  }

  /** Presses a dialog's button, and waits until the engine has accepted it. */
  async submit(button: string) {
    await this.click(button, this.dialog);
    await this.dialog.waitFor({ state: 'detached' });
  }

  /** The text of each cell of a table's body. */
  rows(table: string, within?: Locator): Promise<string[][]> {
    return this.find('table', table, within)
      .locator('tbody tr')
      .evaluateAll((rows) =>
        rows.map((row) => [...row.cells].map((cell) => cell.innerText.trim().replace(/\s+/g, ' '))),
      );
  }

  /** Fails on any serious or critical accessibility finding in what the page shows now. */
  async audit() {
    const findings = await accessibilityFindings(this.page);
    if (findings.length > 0) throw new Error(findings.join('\n'));
  }
}
