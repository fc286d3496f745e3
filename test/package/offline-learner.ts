// Finishes a lab on the launcher that is given, and prints what it saw. It is a program, so that it can be run in a
// network namespace together with the launcher and the browser.
import { networkInterfaces } from 'node:os';
import { App, launchChromium } from '../browser/app.ts';
import { guide, openLab } from '../browser/lab-scenes.ts';
import { serve } from '../support/serve.ts';

const [launcher, PATH] = process.argv.slice(2);
await using served = await serve({ command: [launcher], env: { PATH }, ui: true });
await using browser = await launchChromium();
const app = new App(await browser.newPage({ locale: 'en-US', reducedMotion: 'reduce' }), served);
await app.page.goto(served.uiUrl);

await openLab(app, 'Acknowledged, then lost');
await app.find('button', /^They are gone for good/).click();
await app.click('To the steps');
await app.click('Skip to the end');
await app.click('See why');
await app.find('link', /records lost$/, guide(app)).click();
const heading = await app
  .find('heading', /records lost$/, app.find('main'))
  .first()
  .innerText();

console.log(
  JSON.stringify({ heading, complaints: app.complaints, interfaces: Object.keys(networkInterfaces()) }),
);
