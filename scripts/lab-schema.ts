import { readFileSync, writeFileSync } from 'node:fs';
import { labJsonSchema } from '../src/main/labs/file/json-schema.ts';
import { LIBRARY_TYPES, withFaultType } from './fault-type.ts';

writeFileSync(
  new URL('../resources/lab.schema.json', import.meta.url),
  `${JSON.stringify(labJsonSchema(), null, 2)}\n`,
);
writeFileSync(LIBRARY_TYPES, withFaultType(readFileSync(LIBRARY_TYPES, 'utf8')));
