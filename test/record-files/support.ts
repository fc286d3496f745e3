import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RecordFile } from '../../src/main/record-files/reader.ts';
import { importOptionsSchema } from '../../src/shared/api/record-files.ts';
import { scratch } from '../hosts/support.ts';

export function fileOf(name: string, content: string | Buffer) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

export function read(name: string, content: string | Buffer, options = {}) {
  return RecordFile.with({ path: fileOf(name, content), name }, async (file) => {
    const readings = await Array.fromAsync(file.read(importOptionsSchema.parse({ topic: 't', ...options })));
    return readings.flatMap(({ records }) => records);
  });
}

export const pairsIn = async (...args: Parameters<typeof read>) =>
  (await read(...args)).map(({ key, value }) => [key, value]);

export const jsonLines = (...records: object[]) =>
  records.map((each) => `${JSON.stringify(each)}\n`).join('');
