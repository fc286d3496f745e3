// Draws the app's icon from the logo. electron-builder makes each system's sizes and formats of it.
import { readFileSync } from 'node:fs';
import { launchChromium } from '../test/browser/app.ts';

const SIZE_PX = 1024;
/** What macOS leaves around its own icons. */
const MARGIN_PX = 100;

const logo = readFileSync('src/renderer/shell/logo.svg', 'utf8');
await using browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: SIZE_PX, height: SIZE_PX } });
await page.setContent(`<!doctype html><body style="margin: ${MARGIN_PX}px">${logo}`);
await page.screenshot({ path: 'resources/icon.png', omitBackground: true });
