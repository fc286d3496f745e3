import { expect } from 'vitest';
import type { App } from './app.ts';
import { soon, test, textOf } from './fixture.ts';

const title = (app: App) => app.page.locator('h1');
const hasFocus = (locator) => soon(() => locator.evaluate((element) => element.matches(':focus-within')));
const canvas = (app: App) => app.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
const htmlLang = (app: App) => app.page.locator('html').getAttribute('lang');

/** Runs the best match for a query, by keyboard alone. */
async function command(app: App, query: string) {
  await app.find('navigation', 'Screens').waitFor();
  await app.page.keyboard.press('Control+k');
  await app.find('combobox', /^Search/).fill(query);
  await app.page.keyboard.press('Enter');
}

// `app.run` and `app.call` make the page ask for the state, so these changes come from the command line.
test('the page hears of each change by itself, also in a cluster that it has turned to', async ({ app }) => {
  const faults = app.find('region', 'Active faults').getByRole('listitem');
  const expectToHear = async (cluster: string) => {
    await app.find('button', new RegExp(`^Clusters.*${cluster}`)).waitFor();
    await app.served.cli('net', 'stall', 1, '--cluster', cluster);
    await soon(() => faults.count()).toBe(1);
    await app.served.cli('net', 'heal', '--cluster', cluster);
    await soon(() => faults.count()).toBe(0);
  };
  await expectToHear('local');
  await app.call('createCluster', { name: 'second', racks: ['a', 'b'], port: 0 });
  await app.find('button', /^Clusters/).click();
  await app.find('menuitemradio', /^second/).click();
  await expectToHear('second');
});

test('the palette goes to things and breaks them, by their names', async ({ app }) => {
  await app.run(
    { type: 'topic.create', topic: 'orders-archive' },
    { type: 'topic.create', topic: 'orders' },
    { type: 'producer.save', producer: { name: 'checkout', topic: 'orders' } },
    { type: 'consumer.save', consumer: { name: 'reader', group: 'billing', topics: ['orders'] } },
  );
  await app.go('Topics');

  await command(app, 'orders');
  await textOf(title(app)).toBe('orders');
  await command(app, 'checkout');
  await textOf(app.find('main')).toMatch(/Producers.*checkout/s);
  await command(app, 'billing');
  await textOf(app.find('main')).toMatch(/Consumers.*billing/s);

  await command(app, 'kill broker 1');
  await soon(async () => (await app.call('getState')).cluster.brokers.map(({ state }) => state)).toEqual([
    'running',
    'killed',
    'running',
  ]);
  await command(app, 'delete orders-archive');
  await textOf(app.find('alertdialog')).toContain('orders-archive');
});

test('the palette is walked with the arrows, and gives the focus back', async ({ app }) => {
  const { keyboard } = app.page;
  await app.click('Search');
  await hasFocus(app.find('combobox', /^Search/)).toBe(true);
  await app.audit();
  await keyboard.type('no such thing');
  await textOf(app.dialog).toContain('Nothing matches');
  await keyboard.press('Enter');
  await app.audit();
  await keyboard.press('Escape');
  await hasFocus(app.find('button', 'Search')).toBe(true);

  await keyboard.press('Enter');
  await app.dialog.waitFor();
  for (const key of ['ArrowUp', 'ArrowDown', 'ArrowDown', 'Enter']) await keyboard.press(key);
  await textOf(title(app)).toBe('Topics');

  await command(app, 'rename');
  await hasFocus(app.find('textbox', 'Name')).toBe(true);
  await keyboard.press('Control+k');
  await keyboard.type('!');
  expect(await app.find('textbox', 'Name').inputValue()).toContain('!');
  await keyboard.press('Escape');
  await hasFocus(app.find('button', 'Search')).toBe(true);
});

test('shortcuts reach the screens, the rail and the dock, and a sheet lists them', async ({ app }) => {
  const { keyboard, mouse } = app.page;
  await app.find('navigation', 'Screens').waitFor();
  await keyboard.press('Tab');
  await hasFocus(app.find('button', 'Skip to the screen')).toBe(true);
  await keyboard.press('Enter');
  await hasFocus(app.find('main')).toBe(true);

  await keyboard.press('Control+5');
  await textOf(title(app)).toBe('Ledger');
  await keyboard.press('Control+b');
  await soon(async () => (await app.find('banner').boundingBox()).width).toBeLessThan(60);
  await app.go('Metadata');
  await textOf(title(app)).toBe('Metadata');

  const panel = app.find('tabpanel', 'Timeline');
  const height = async () => (await panel.boundingBox())?.height ?? 0;
  const before = await height();
  const handle = app.find('separator', 'Height of the dock');
  const { y } = await handle.boundingBox();
  await mouse.move(400, y + 3);
  await mouse.down();
  await mouse.move(400, y - 97);
  await mouse.up();
  await soon(height).toBe(before + 100);
  await handle.press('ArrowDown');
  await soon(height).toBe(before + 76);
  await keyboard.press('Control+j');
  await soon(height).toBe(0);
  await app.audit();

  await keyboard.press('Control+`');
  await hasFocus(app.find('tabpanel', 'Terminal')).toBe(true);
  await app.audit();
  await keyboard.press('Control+/');
  await textOf(app.dialog).toMatch(/Command palette\s+Ctrl\s*K/);
});

test('theme and language follow the system until chosen, and then survive a restart', async ({ app }) => {
  await app.find('navigation', 'Screens').waitFor();
  const light = await canvas(app);
  await app.page.emulateMedia({ colorScheme: 'dark' });
  const dark = await canvas(app);
  expect(dark).not.toBe(light);
  await app.setSystemLanguage('zh-CN');
  await app.choose('外观和语言', 'English');
  await app.choose('Theme and language', 'Light theme');
  await soon(() => canvas(app)).toBe(light);
  expect(await htmlLang(app)).toBe('en');

  await app.page.emulateMedia({ colorScheme: 'light' });
  await command(app, 'dark');
  await app.choose('Theme and language', '简体中文');
  await app.find('navigation', '页面').waitFor();
  await app.served.restart();
  await app.page.goto(app.served.uiUrl);
  await app.find('navigation', '页面').waitFor();
  expect([await canvas(app), await htmlLang(app)]).toEqual([dark, 'zh-Hans']);
});

test('every screen is accessible in Chinese, in the dark theme and in 860 px', async ({ app }) => {
  await app.run(
    { type: 'topic.create', topic: 'orders', partitions: 2 },
    { type: 'producer.save', producer: { name: 'checkout', topic: 'orders' } },
    { type: 'consumer.save', consumer: { name: 'reader', group: 'billing', topics: ['orders'] } },
  );
  await app.call('setPreferences', { theme: 'dark', language: 'zh' });
  await app.page.setViewportSize({ width: 216 + 860, height: 800 });
  const screens = app.find('link', undefined, app.find('navigation', '页面'));
  await soon(() => screens.count()).toBe(8);
  for (const link of await screens.all()) {
    await link.click();
    await textOf(title(app)).toBe(await link.innerText());
    await app.audit();
    const overflowsPx = await app.page
      .locator('html, main > *, main > * > *')
      .evaluateAll((boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth));
    expect(Math.max(...overflowsPx), await link.innerText()).toBe(0);
  }
});

test("a refusal is in the page's language", async ({ app }) => {
  await app.setSystemLanguage('zh-CN');
  await app.find('button', /^集群/).click();
  await app.find('menuitem', '新建集群…').click();
  await app.fill({ 名称: 'local', 起始端口: 0, 'min.insync.replicas': 0 });
  await textOf(app.find('alert')).toBe('min.insync.replicas 的值 0 无效：不能小于 1。');
  await app.click('重置 min.insync.replicas');
  await app.click('创建集群');
  await textOf(app.find('alert')).toBe('已经有名为 local 的集群。');
});

test("the desktop's menus hear what the page can do, and the page does what they choose", async ({ app }) => {
  await app.page.addInitScript(() => {
    window.brokerlabMenu = {
      show: (text) => (window.menuState = JSON.parse(text)),
      listen: (onChosen) => (window.choose = onChosen),
    };
  });
  await app.page.reload();
  await soon(() => app.page.evaluate('window.menuState?.available')).toContain('cluster.stop');
  await app.page.evaluate('choose("cluster.stop"); choose("language.zh")');
  await textOf(app.find('main')).toContain('local 已停止');
  const { language, available } = await app.page.evaluate('menuState');
  expect(language).toBe('zh');
  expect(available).toContain('cluster.start');
  expect(available).not.toContain('go.topics');
});

test('the page says so when Brokerlab stops', async ({ app }) => {
  await app.find('navigation', 'Screens').waitFor();
  await app.served.stop();
  await textOf(app.find('alert')).toContain('Brokerlab has stopped');
});
