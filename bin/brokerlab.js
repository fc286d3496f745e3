#!/usr/bin/env node
// This file and hand-over.js must run on a Node that is too old for the rest.
import { existsSync } from 'node:fs';
import module from 'node:module';

const OLDEST_NODE = 24;
const main = new URL('../out/main/cli/main.js', import.meta.url);

if (!existsSync(main)) {
  console.error('Brokerlab is not built yet. Run `npm run build` first.');
  process.exitCode = 1;
} else if (parseInt(process.versions.node) < OLDEST_NODE) {
  (await import('./hand-over.js')).handOver(OLDEST_NODE);
} else {
  if (process.env.BROKERLAB_HANDED_OVER) (await import('./hand-over.js')).endWithParent();
  module.enableCompileCache();
  await import(main.href);
}
