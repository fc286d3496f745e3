import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../src/main/runtime/random.ts';

const DISTINCT_BYTES = 8e6;
const STATES = ['created', 'paid', 'packed', 'shipped', 'delivered', 'returned'];

/** A file with one value on each line: events in JSON, which lz4 shrinks to about 40%. */
export function payloadFile(folder: string, sizeBytes: number, count: number) {
  const path = join(folder, `${count}-of-${sizeBytes}`);
  if (existsSync(path)) return path;
  const random = new Random(sizeBytes);
  const event = () =>
    JSON.stringify({
      order: random.uuid(),
      customer: random.below(1e6),
      state: STATES[random.below(6)],
      cents: random.below(1e5),
      currency: 'EUR',
    });
  const line = () =>
    Array.from({ length: Math.ceil(sizeBytes / 80) }, event)
      .join('')
      .slice(0, sizeBytes) + '\n';
  const lines = Array.from({ length: Math.min(count, DISTINCT_BYTES / sizeBytes) }, line).join('');
  writeFileSync(path, Buffer.alloc(count * (sizeBytes + 1), lines));
  return path;
}
