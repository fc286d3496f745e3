import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { App } from '../../../test/browser/app.ts';
import type { ServeOptions } from '../../../test/support/serve.ts';

const HEIGHTS = { 1280: 800, 1920: 1080 };
const SETTINGS = { 'broker.session.timeout.ms': 3000, 'broker.heartbeat.interval.ms': 500 };

export interface Order {
  folder: string;
  /** The names of the pictures that are wanted. */
  only: RegExp;
  widths: number[];
  themes: ('light' | 'dark')[];
  languages: string[];
  /** Pictures for the docs are twice as sharp, and their names say nothing of size, theme or language. */
  forDocs: boolean;
}

/** What a scene works with. It drives the page in English at 1280x800; `shoot` makes the variations. */
export class Studio {
  app: App;
  readonly #browser: Browser;
  readonly #order: Order;

  constructor(browser: Browser, order: Order) {
    this.#browser = browser;
    this.#order = order;
  }

  /** Replaces the cluster and the page. A scene starts with three brokers. */
  open = async (options: ServeOptions = {}) => {
    await this.close();
    this.app = await App.open(this.#browser, { settings: SETTINGS, ...options }, this.#order.forDocs ? 2 : 1);
    return this.app;
  };

  shoot = async (name: string) => {
    const { only, widths, themes, languages } = this.#order;
    if (!only.test(name)) return;
    await this.app.page.mouse.move(0, 0);
    for (const language of languages)
      for (const width of widths) for (const theme of themes) await this.#take(name, language, width, theme);
    await this.#dress('en', 1280, 'light');
  };

  /** Photographs a dialog or a menu, and closes it. */
  peek = async (name: string, opening: Promise<unknown>) => {
    await opening;
    await this.app.dialog.or(this.app.find('menu')).first().waitFor();
    await this.shoot(name);
    await this.app.page.keyboard.press('Escape');
  };

  async close() {
    if (!this.app) return;
    await this.app.close();
    if (this.app.complaints.length > 0) throw new Error(this.app.complaints.join('\n'));
  }

  async #take(name: string, language: string, width: number, theme: Order['themes'][number]) {
    const { folder, forDocs } = this.#order;
    const path = join(folder, `${forDocs ? name : [name, width, theme, language].join('-')}.png`);
    await this.#dress(language, width, theme);
    await sleep(400);
    await this.app.page.screenshot({ path });
    console.log(path);
  }

  async #dress(language: string, width: number, colorScheme: Order['themes'][number]) {
    await this.app.setSystemLanguage(language);
    await this.app.page.setViewportSize({ width, height: HEIGHTS[width] ?? 800 });
    await this.app.page.emulateMedia({ colorScheme });
  }
}
