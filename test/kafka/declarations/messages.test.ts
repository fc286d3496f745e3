import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  ConsumerProtocolAssignment,
  ConsumerProtocolSubscription,
} from '../../../src/main/protocol/consumer-protocol.ts';
import { SERVED_APIS } from '../../../src/main/cluster/requests/index.ts';
import { existsIn, specsOf, ZERO_UUID } from '../../../src/main/protocol/schema/fields.ts';
import { jars } from '../support/jars.ts';

const folder = mkdtempSync(join(tmpdir(), 'kafka-messages-'));

beforeAll(async () => {
  const jar = (await jars()).find((path) => basename(path).startsWith('kafka-clients-'));
  execFileSync('jar', ['xf', jar, 'common/message'], { cwd: folder });
}, 300_000);
afterAll(() => rmSync(folder, { recursive: true }));

function definitionOf(name: string) {
  const text = readFileSync(join(folder, 'common/message', `${name}.json`), 'utf8');
  return JSON.parse(text.replace(/^\s*\/\/.*$/gm, ''));
}

/** Kafka writes a range as `3`, `3-7`, `3+` or `none`. */
function covers(range = 'none', version: number): boolean {
  const [first, last = first] = range.replace('+', '-Infinity').split('-').map(Number);
  return first <= version && version <= last;
}

const versionsOf = ({ minVersion, maxVersion }) =>
  Array.from({ length: maxVersion - minVersion + 1 }, (_, index) => minVersion + index);

/** Untagged fields are known by their order on the wire, and tagged ones by their tag. */
const byTag = (a, b) => (a.tag ?? -1) - (b.tag ?? -1);

function theirDefault({ type, default: given }) {
  if (given === 'null') return null;
  if (type.startsWith('int')) return Number(given ?? 0);
  if (type === 'bool') return /^true$/i.test(given);
  return { string: given ?? '', uuid: ZERO_UUID }[type] ?? 'empty';
}

function theirLayout(definition, fields, version: number) {
  const typeOf = (type: string, inlineFields) => {
    if (type.startsWith('[]')) return [typeOf(type.slice(2), inlineFields)];
    const members = inlineFields ?? definition.commonStructs?.find(({ name }) => name === type)?.fields;
    return members ? { fields: theirLayout(definition, members, version) } : type;
  };
  const describe = (field) => ({
    name: field.name[0].toLowerCase() + field.name.slice(1),
    type: typeOf(field.type, field.fields),
    tag: covers(field.taggedVersions, version) ? field.tag : undefined,
    // We read null records as none, and never write them.
    nullable: field.type !== 'records' && covers(field.nullableVersions, version),
  });
  return fields
    .filter((field) => covers(field.versions, version))
    .map(describe)
    .sort(byTag);
}

function ourLayout(fields, version: number) {
  const typeOf = (type) => {
    if (type.kind === 'array') return [typeOf(type.element)];
    return type.kind === 'struct' ? { fields: ourLayout(type.fields, version) } : type.kind;
  };
  const describe = ({ name, type, tag, nullableFrom }) => ({
    name,
    type: typeOf(type),
    tag,
    nullable: version >= nullableFrom,
  });
  return specsOf(fields)
    .filter((spec) => existsIn(spec, version))
    .map(describe)
    .sort(byTag);
}

/** A default counts only where its field can be absent: in a version that lacks it, or as a tag left out. */
function expectDefaults(definition, theirFields, ourFields, versions: number[], withinTag = false): void {
  for (const spec of specsOf(ourFields)) {
    const field = theirFields.find(({ name }) => name.toLowerCase() === spec.name.toLowerCase());
    const present = versions.filter((version) => existsIn(spec, version));
    const isTagged = withinTag || spec.tag !== undefined;
    // An absent message or documentation is null here, where Kafka's classes may start with empty text.
    const isProse = ['errorMessage', 'documentation'].includes(spec.name);
    if ((isTagged || present.length < versions.length) && !isProse) {
      const ours = spec.defaultValue instanceof Object ? 'empty' : spec.defaultValue;
      expect.soft(ours, `the default of ${spec.name}`).toBe(theirDefault(field));
    }
    const { fields } = spec.type.element ?? spec.type;
    if (!fields) continue;
    const members =
      field.fields ??
      definition.commonStructs.find(({ name }) => field.type.replace('[]', '') === name).fields;
    expectDefaults(definition, members, fields, present, isTagged && spec.type.kind === 'struct');
  }
}

function expectAsDefined(name: string, fields, declaration): void {
  const definition = definitionOf(name);
  const versions = versionsOf(declaration);
  expect(definition.apiKey).toBe(declaration.key);
  for (const version of versions) {
    expect({
      version,
      isValid: true,
      isFlexible: version >= (declaration.flexibleFrom ?? Infinity),
      fields: ourLayout(fields, version),
    }).toEqual({
      version,
      isValid: covers(definition.validVersions, version),
      isFlexible: covers(definition.flexibleVersions, version),
      fields: theirLayout(definition, definition.fields, version),
    });
  }
  expectDefaults(definition, definition.fields, fields, versions);
}

test.for(SERVED_APIS)("$name is declared as Kafka's client library defines it", (api) => {
  expectAsDefined(`${api.name}Request`, api.request.fields, api);
  expectAsDefined(`${api.name}Response`, api.response.fields, api);
});

test.for([ConsumerProtocolSubscription, ConsumerProtocolAssignment])(
  "$name is declared as Kafka's client library defines it",
  (struct) => {
    expectAsDefined(struct.name, struct.fields, struct);
  },
);
