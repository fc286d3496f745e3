import { errorName } from '../../../src/main/protocol/errors.ts';
import * as batch from '../../../src/main/protocol/records/batch.ts';
import { readMarker } from '../../../src/main/protocol/records/marker.ts';
import { readRecords } from '../../../src/main/protocol/records/reader.ts';
import { ZERO_UUID } from '../../../src/main/protocol/schema/fields.ts';

const ERROR_FIELD = /errorCode$/i;
const JAVA_UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const HOUR_MS = 3_600_000;

/** Kafka lists most things in the order of a hash table. An element is placed by the first of these it has. */
const IDENTITY_FIELDS = [
  ...['name', 'topic', 'topicName', 'topicId', 'resourceName', 'groupId', 'transactionalId', 'key'],
  ...['partitionIndex', 'partitionId', 'partition', 'index', 'memberId', 'nodeId', 'brokerId'],
];
const ORDERED_LISTS = ['records', 'headers', 'synonyms'];
const UNORDERED_NUMBERS = ['partitions', 'isrNodes', 'eligibleLeaderReplicas', 'offlineReplicas'];

function describeBatch(bytes: Buffer) {
  return {
    baseOffset: batch.baseOffsetOf(bytes),
    lastOffset: batch.lastOffsetOf(bytes),
    leaderEpoch: batch.leaderEpochOf(bytes),
    hasValidCrc: batch.hasValidCrc(bytes),
    codec: batch.codecOf(bytes),
    flags: batch.attributesOf(bytes) & ~batch.Attribute.codec,
    maxTimestampMs: batch.maxTimestampOf(bytes),
    producerId: batch.producerIdOf(bytes),
    producerEpoch: batch.producerEpochOf(bytes),
    baseSequence: batch.baseSequenceOf(bytes),
    ...(batch.isControl(bytes)
      ? { committed: readMarker(bytes)?.committed }
      : { records: readRecords(bytes) }),
  };
}

function sortKey(element): string {
  const fields = IDENTITY_FIELDS.filter((field) => element?.[field] !== undefined);
  return fields.map((field) => String(element[field]).padStart(4)).join();
}

/** Replaces what is arbitrary in an answer (ids, ports, the time, hash order) and makes the rest readable. */
export class Normaliser {
  readonly #aliases = new Map<string, string>();
  readonly #producerIds: number[] = [];

  /** Wherever the text appears from now on, it reads as the alias. */
  alias(text: string, alias: string): void {
    this.#aliases.set(text, alias);
  }

  normalise(value, field = '') {
    if (typeof value === 'number') return this.#number(value, field);
    if (typeof value === 'string') return this.#text(value, field);
    if (Buffer.isBuffer(value))
      return value.length > 200 ? `<${value.length} bytes>` : this.#text(`${value}`);
    if (Array.isArray(value)) return this.#list(value, field);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, each]) => [name, this.normalise(each, name)]),
    );
  }

  #number(value: number, field: string) {
    if (ERROR_FIELD.test(field)) return errorName(value);
    if (value < 0) return value;
    if (field === 'port') return this.#aliases.get(`127.0.0.1:${value}`) ?? value;
    // Kafka names any live broker, at random.
    if (field === 'controllerId' && value <= 2) return '<a broker>';
    if (field === 'producerId') {
      if (!this.#producerIds.includes(value)) this.#producerIds.push(value);
      return `<producer ${this.#producerIds.indexOf(value)}>`;
    }
    return Math.abs(value - Date.now()) < HOUR_MS ? '<now>' : value;
  }

  #text(value: string, field = ''): string {
    let text = value.replace(JAVA_UUID, '<uuid>');
    for (const [original, alias] of this.#aliases) text = text.replaceAll(original, alias);
    const isId = /^(topic|cluster)Id$/.test(field) && /^\w[\w-]{21}$/.test(text) && text !== ZERO_UUID;
    return isId ? '<id>' : text;
  }

  #list(list: unknown[], field: string): unknown[] {
    const isLog = field === 'records' && Buffer.isBuffer(list[0]);
    const elements = isLog ? batch.splitBatches(Buffer.concat(list as Buffer[])).map(describeBatch) : list;
    const normal = elements.map((element) => this.normalise(element));
    if (ORDERED_LISTS.includes(field)) return normal;
    if (typeof normal[0] === 'number' && UNORDERED_NUMBERS.includes(field))
      return normal.sort((a, b) => a - b);
    // Only the lists inside a response: a case's own list keeps the order that the case gave it.
    return field ? normal.sort((a, b) => sortKey(a).localeCompare(sortKey(b))) : normal;
  }
}

/** The errors anywhere in a normalised answer, each named once and joined by spaces; or `NONE`. */
export function errorsIn(answer: unknown): string {
  const names = new Set<string>();
  JSON.stringify(answer, (field, value) => {
    if (ERROR_FIELD.test(field) && value !== 'NONE') names.add(value);
    return value;
  });
  return [...names].join(' ') || 'NONE';
}
