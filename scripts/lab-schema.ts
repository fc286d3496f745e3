import { writeFileSync } from 'node:fs';
import { labJsonSchema } from '../src/main/labs/file/json-schema.ts';

writeFileSync(
  new URL('../resources/lab.schema.json', import.meta.url),
  `${JSON.stringify(labJsonSchema(), null, 2)}\n`,
);
