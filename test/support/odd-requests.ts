import {
  ConsumerProtocolAssignment,
  ConsumerProtocolSubscription,
} from '../../src/main/protocol/consumer-protocol.ts';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { existsIn, specsOf, ZERO_UUID } from '../../src/main/protocol/schema/fields.ts';
import { MAX_STRING_BYTES } from '../../src/main/protocol/schema/layout.ts';
import type { Random } from '../../src/main/runtime/random.ts';
import { BROKER_SETTINGS } from '../../src/shared/settings/broker.ts';
import { TOPIC_SETTINGS } from '../../src/shared/settings/topic.ts';

const edges = (max: number) => [-max, -2, -1, 0, 1, 2, 3, 4, 100, max];

const ODD = {
  bool: [true, false],
  int8: edges(2 ** 7 - 1),
  int16: edges(2 ** 15 - 1),
  int32: edges(2 ** 31 - 1),
  int64: edges(Number.MAX_SAFE_INTEGER),
  uuid: [ZERO_UUID, 'AAAAAAAAAAAAAAAAAAAAAQ'],
  string: [
    ...['', ' ', '.', '../t', '订单', '\0', '__proto__', 'constructor', '-1', '0', '1', '1e99', 't.*'],
    ...['__consumer_offsets', '__transaction_state', 't', 'x'.repeat(249)],
    ...['x'.repeat(MAX_STRING_BYTES), '('.repeat(16_000) + ')'.repeat(16_000), '.{999}'.repeat(5000)],
  ],
  bytes: [Buffer.alloc(0), Buffer.from([0]), Buffer.alloc(9, 0xff), Buffer.alloc(9, 0x7f)],
};

const TOPICS = ['t', 't', 't', 'u'];

/** What a sound client might send, by the name of the field, so that requests get past their first check. */
const LIKELY: [RegExp, string, unknown[]][] = [
  [/^(groupIds?|groups|groupsNames)$/, 'string', ['g', 'h']],
  [/transactionalIds?$/i, 'string', ['x', 'y']],
  [/^memberId$/, 'string', ['', 'a', 'b']],
  [/instanceId$/i, 'string', ['a', 'b']],
  [/^subscribedTopicRegex$/, 'string', ['t.*', '']],
  [/^(rackId|reason)$/, 'string', ['a']],
  [/^protocolType$/, 'string', ['consumer']],
  [/^(protocolName|serverAssignor|protocols\.name)$/, 'string', ['range']],
  [/^configs\.name$/, 'string', [...Object.keys(TOPIC_SETTINGS), ...Object.keys(BROKER_SETTINGS)]],
  [/^value$/, 'string', ['0', '1', '100000', 'true', 'compact']],
  [/(name|topic)s?$/i, 'string', TOPICS],
  [/^metadata$/, 'bytes', [ConsumerProtocolSubscription.encode({ topics: ['t'] })]],
  [/^assignment$/, 'bytes', [ConsumerProtocolAssignment.encode({ assignedPartitions: [] })]],
  [/timeoutMs$/i, 'int32', [10_000]],
  [/bytes$/i, 'int32', [1000]],
  [/^memberEpoch$/, 'int32', [0, 0, 0, -1, -2]],
  [/^sessionEpoch$/, 'int32', [-1]],
  [/^resourceType$/, 'int8', [2, 4]],
  [/./, 'int8', [0, 1]],
  [/./, 'int16', [-1, 0, 1]],
  [/./, 'int32', [-1, 0, 0, 1, 2]],
  [/./, 'int64', [-1, 0, 1]],
];

/** The values that a client carries over from its last exchange. */
const LEARNED =
  /(groupId|memberId|generationId|memberEpoch|transactionalId|producerId|producerEpoch|topicId)$/i;
const learnedAs = (name: string) => LEARNED.exec(name)?.[0].toLowerCase();

/** Draws requests that are well-formed and mostly sound, with a few fields that no client would send. */
export class OddRequests {
  readonly #random: Random;
  readonly #learned = new Map<string, unknown>();
  #oddness = 0;

  constructor(random: Random) {
    this.#random = random;
  }

  draw(api, version: number) {
    this.#oddness = this.#random.pick([0, 0.1, 0.1, 0.5]);
    return this.#struct(api.request.fields, version, '');
  }

  /** For a client id. */
  name() {
    return this.#isOdd() ? this.#random.pick(ODD.string) : 'client';
  }

  learn(response) {
    for (const [name, value] of Object.entries(response)) {
      if (learnedAs(name) && !['', -1, null, ZERO_UUID].includes(value))
        this.#learned.set(learnedAs(name), value);
      if (name === 'topics' && value?.[0]) this.learn(value[0]);
    }
  }

  #isOdd() {
    return this.#random.fraction() < this.#oddness;
  }

  #struct(fields, version, parent) {
    const entries = specsOf(fields).map((spec) => {
      if (!existsIn(spec, version)) return [spec.name, spec.defaultValue];
      const isNull = version >= spec.nullableFrom && this.#random.below(3) === 0;
      return [spec.name, isNull ? null : this.#value(spec.type, version, spec.name, parent)];
    });
    return Object.fromEntries(entries);
  }

  #value(type, version, name, parent) {
    const random = this.#random;
    if (type.kind === 'struct') return this.#struct(type.fields, version, name);
    if (type.kind === 'records') return [this.#isOdd() ? random.pick(ODD.bytes) : this.#batch()];
    if (type.kind === 'array') {
      const likely = name === 'topicPartitions' ? [0, 0, 0, 1] : [0, 1, 1, 1, 1, 1, 2];
      const length = random.pick(this.#isOdd() ? [0, 3, 8] : likely);
      return Array.from({ length }, () => this.#value(type.element, version, name, parent));
    }
    if (this.#isOdd()) return random.pick(ODD[type.kind]);
    if (this.#learned.has(learnedAs(name)) && random.below(3) > 0) return this.#learned.get(learnedAs(name));
    const [, , likely = ODD[type.kind]] =
      LIKELY.find(
        ([names, kind]) => kind === type.kind && (names.test(name) || names.test(`${parent}.${name}`)),
      ) ?? [];
    return random.pick(likely);
  }

  #batch() {
    const draw = (kind, name) => this.#value({ kind }, 0, name, '');
    const record = { key: draw('bytes', 'key'), value: null, timestampMs: draw('int64', 'timestamp') };
    const producer = {
      producerId: draw('int64', 'producerId'),
      producerEpoch: draw('int16', 'producerEpoch'),
      baseSequence: draw('int32', 'sequence'),
      transactional: draw('bool', 'transactional'),
    };
    return buildBatch([record], draw('bool', 'idempotent') ? producer : undefined);
  }
}
