#!/usr/bin/env node
// The files of this folder must run on a Node that is too old for the rest.
import { existsSync } from 'node:fs';
import module from 'node:module';
import { isNodeTooOld } from './newer-node.js';

const main = new URL('../out/main/cli/main.js', import.meta.url);

if (!existsSync(main)) {
  console.error('Brokerlab is not built yet. Run `npm run build` first.');
  process.exitCode = 1;
} else if (isNodeTooOld()) {
  await (await import('./hand-over.js')).handOver();
} else {
  if (process.env.BROKERLAB_HANDED_OVER) (await import('./hand-over.js')).endWithParent();
  module.enableCompileCache();
  await import(main.href);
}
