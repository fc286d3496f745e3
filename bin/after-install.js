// Only a head start: where npm skips install scripts, or this fails, the first launch does the same.
import { fileURLToPath } from 'node:url';
import { suitableNode } from './newer-node.js';

await suitableNode(fileURLToPath(new URL('..', import.meta.url))).catch(({ message }) =>
  console.error(message),
);
