import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ConsumerProtocolSubscription } from '../../src/main/protocol/consumer-protocol.ts';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { ApiVersions } from '../../src/main/protocol/messages/api-versions.ts';
import { DescribeTopicPartitions } from '../../src/main/protocol/messages/describe-topic-partitions.ts';
import { Fetch } from '../../src/main/protocol/messages/fetch.ts';
import { Heartbeat } from '../../src/main/protocol/messages/heartbeat.ts';
import { SERVED_APIS } from '../../src/main/cluster/requests/index.ts';
import { JoinGroup } from '../../src/main/protocol/messages/join-group.ts';
import { ListOffsets } from '../../src/main/protocol/messages/list-offsets.ts';
import { Metadata } from '../../src/main/protocol/messages/metadata.ts';
import {
  decodeRequest,
  decodeResponse,
  encodeRequest,
  encodeResponse,
  refused,
} from '../../src/main/protocol/wire/envelope.ts';
import { damaged, SEED, structs } from './arbitraries.ts';

const unframed = (chunks) => Buffer.concat(chunks).subarray(4);
const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const request = (api, version, draft) =>
  unframed(
    encodeRequest({ api, version, correlationId: 7, clientId: 'c', body: api.completeRequest(draft) }),
  );
const response = (api, version, draft) =>
  encodeResponse({ api, version, correlationId: 7, body: api.completeResponse(draft) });
const decode = (frame) => decodeRequest(frame, SERVED_APIS);

describe.each(SERVED_APIS)('$name', (api) => {
  const inEachVersion = (fields, check) => {
    for (let version = api.minVersion; version <= api.maxVersion; version++) {
      const property = fc.property(structs(fields, version), (body) => {
        check({ api, version, correlationId: 7, body });
      });
      fc.assert(property, { seed: SEED, numRuns: 15 });
    }
  };

  test('a request is read as it was written', () => {
    inEachVersion(api.request.fields, (message) => {
      const sent = { ...message, clientId: null };
      expect(decode(unframed(encodeRequest(sent)))).toEqual(sent);
    });
  });

  test('a response is read as it was written', () => {
    inEachVersion(api.response.fields, (message) => {
      expect(decodeResponse(unframed(encodeResponse(message)), message)).toEqual(message);
    });
  });

  test('a refusal carries its error on the wire in every version that has something to refuse', () => {
    for (let version = api.minVersion; version <= api.maxVersion; version++) {
      const requests = fc.sample(structs(api.request.fields, version), { seed: SEED, numRuns: 15 });
      const answers = requests.map((body) => {
        const frame = unframed(response(api, version, api.reject(body, 12_345)));
        return decodeResponse(frame, { api, version, correlationId: 7 }).body;
      });
      // DescribeLogDirs had no field for it before version 3.
      if (api.name === 'DescribeLogDirs' && version < 3) continue;
      expect(JSON.stringify(answers), `version ${version}`).toMatch(/rrorCode":12345/);
    }
  });

  test('a damaged request is read or refused, and never crashes the reader', () => {
    for (const version of [api.minVersion, api.maxVersion]) {
      const frames = structs(api.request.fields, version).chain((body) =>
        damaged(request(api, version, body)),
      );
      const property = fc.property(frames, (frame) => {
        expect(() => refused(() => decode(frame))).not.toThrow();
      });
      fc.assert(property, { seed: SEED, numRuns: 40 });
    }
  });
});

describe('the wire', () => {
  const heartbeat = { groupId: 'g', generationId: 1, memberId: 'm' };

  test('a flexible request has varint lengths and tags, but its client id keeps an int16 length', () => {
    expect(request(Heartbeat, 3, heartbeat)).toEqual(
      hex('000c 0003 00000007 000163 000167 00000001 00016d ffff'),
    );
    expect(request(Heartbeat, 4, heartbeat)).toEqual(
      hex('000c 0004 00000007 000163 00 0267 00000001 026d 00 00'),
    );
  });

  test('unknown tags and trailing bytes are passed over', () => {
    const frame = hex('000c 0004 00000007 000163 01 0901ff 0267 00000001 026d 00 01 6302aaaa 000000');
    expect(decode(frame).body).toEqual({ ...heartbeat, groupInstanceId: null });
  });

  test('the header of an ApiVersions response has no tags, and tagged defaults are left out', () => {
    expect(unframed(response(ApiVersions, 3, { apiKeys: [] }))).toEqual(hex('00000007 0000 01 00000000 00'));
  });

  test("an older broker's refusal of ApiVersions is read in version 0", () => {
    const frame = hex('00000007 0023 00000001 0012 0000 0002');
    expect(decodeResponse(frame, { api: ApiVersions, version: 4, correlationId: 7 }).body).toMatchObject({
      errorCode: ErrorCode.UNSUPPORTED_VERSION,
      apiKeys: [{ apiKey: 18, minVersion: 0, maxVersion: 2 }],
    });
  });

  test('a nullable struct opens with a byte that says whether it is there', () => {
    const ending = (cursor) => request(DescribeTopicPartitions, 0, { topics: [], cursor }).subarray(17);
    expect(ending(null)).toEqual(hex('ff 00'));
    expect(ending({ topicName: 't', partitionIndex: 2 })).toEqual(hex('01 0274 00000002 00 00'));
  });

  test('a null is written as empty in the versions that allow none', () => {
    const protocolName = (version) => {
      const frame = unframed(response(JoinGroup, version, JoinGroup.reject({}, ErrorCode.UNKNOWN_MEMBER_ID)));
      return decodeResponse(frame, { api: JoinGroup, version, correlationId: 7 }).body.protocolName;
    };
    expect([protocolName(6), protocolName(7)]).toEqual(['', null]);
  });

  test.each([
    ['7fffffffffffffff', Number.MAX_SAFE_INTEGER],
    ['8000000000000000', Number.MIN_SAFE_INTEGER],
    ['fffffffffffffffe', -2],
    ['0000018bcfe56800', 1_700_000_000_000],
  ])('the int64 %s is %d', (bytes, timestamp) => {
    const frame = request(ListOffsets, 1, {
      topics: [{ name: 't', partitions: [{ partitionIndex: 0, timestamp }] }],
    });
    expect(frame.subarray(-8)).toEqual(hex(bytes));
    expect(decode(frame).body.topics[0].partitions[0].timestamp).toBe(timestamp);
  });

  test('large records are sent by reference, and no records are empty rather than null', () => {
    const fetched = (records) =>
      response(Fetch, 11, {
        responses: [{ topic: 't', partitions: [{ partitionIndex: 0, highWatermark: 0, records }] }],
      });
    const large = Buffer.alloc(100_000);
    expect(fetched([large]).includes(large)).toBe(true);
    expect(unframed(fetched([])).subarray(-4)).toEqual(hex('00000000'));
  });

  test('an array that claims more elements than a message may hold is refused', () => {
    expect(() => decode(hex('0003 0001 00000007 ffff 7fffffff'))).toThrow(/more than 2000000 elements/);
  });

  test('text too long for the protocol is refused with its size', () => {
    expect(() => request(Metadata, 12, { topics: [{ name: 'é'.repeat(20_000) }] })).toThrow(/this has 40000/);
  });
});

test('a subscription of a later version is read as far as we know it', () => {
  const bytes = Buffer.concat([
    ConsumerProtocolSubscription.encode({ topics: ['t'], rackId: 'a' }),
    hex('0102'),
  ]);
  bytes.writeInt16BE(9);
  expect(ConsumerProtocolSubscription.decode(bytes)).toEqual({
    topics: ['t'],
    userData: null,
    ownedPartitions: [],
    generationId: -1,
    rackId: 'a',
  });
});
