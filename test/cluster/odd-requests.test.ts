import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ApiVersions } from '../../src/main/protocol/messages/api-versions.ts';
import { CreateTopics } from '../../src/main/protocol/messages/create-topics.ts';
import { DescribeTransactions } from '../../src/main/protocol/messages/describe-transactions.ts';
import { SERVED_APIS } from '../../src/main/cluster/requests/index.ts';
import { ListGroups } from '../../src/main/protocol/messages/list-groups.ts';
import { ListTransactions } from '../../src/main/protocol/messages/list-transactions.ts';
import { OffsetFetch } from '../../src/main/protocol/messages/offset-fetch.ts';
import { encodeResponse, expectsResponse } from '../../src/main/protocol/wire/envelope.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { AT_ONCE, ConsumerMember, converge, Lab, stablePair } from '../groups/support.ts';
import { OddRequests } from '../support/odd-requests.ts';
import { produce } from '../support/raw-produce.ts';
import { started } from '../transactions/support.ts';

/** Groups and transactions get runs of their own, since it takes several requests to get far with them. */
const FAMILIES = { all: /./, groups: /Group|Heartbeat|^Offset/, transactions: /Txn|ProducerId|Produce$/ };
const RUNS = Object.keys(FAMILIES).flatMap((family) =>
  Array.from({ length: Number(process.env.ODD_SEEDS ?? 1) }, (_, seed) => ({ family, seed })),
);
const REQUESTS = 2000;
const BROKERS = [0, 1, 2];

/** A cluster with records, a group of each protocol and an open transaction. */
function busyLab(seed = 1) {
  const folder = mkdtempSync(join(tmpdir(), 'brokerlab-'));
  const settings = { ...AT_ONCE, 'group.initial.rebalance.delay.ms': 0 };
  const lab = new Lab(settings, { seed, databasePath: join(folder, 'cluster.sqlite') });
  onTestFinished(() => {
    lab.close();
    rmSync(folder, { recursive: true });
  });
  produce(lab, lab.partition('t').leader, 'v');
  const [classic] = stablePair(lab, { groupInstanceId: 'a' });
  classic.commit(1);
  converge(new ConsumerMember(lab, 'a', { groupId: 'h' }), new ConsumerMember(lab, 'b', { groupId: 'h' }));
  const producer = started(lab);
  producer.write([0, 1]);
  const odd = new OddRequests(new Random(seed));
  odd.learn({ ...classic.identity, ...producer, topicId: lab.topicId() });
  return { lab, odd };
}

/** The stored offsets and transactions, as clients are told of them. */
function storedState(lab: Lab) {
  return BROKERS.map((id) => {
    const listed = lab.request(id, ListGroups, {});
    const groups = listed.groups.map(({ groupId }) => ({ groupId, topics: null }));
    const transactions = lab.request(id, ListTransactions, {});
    const transactionalIds = transactions.transactionStates.map(({ transactionalId }) => transactionalId);
    expect([listed.errorCode, transactions.errorCode]).toEqual([0, 0]);
    return [
      ...lab.request(id, OffsetFetch, { groups }).groups,
      ...lab.request(id, DescribeTransactions, { transactionalIds }).transactionStates,
    ];
  });
}

test('the requests on the compatibility page are advertised and no others, and each version is answered', () => {
  const { lab, odd } = busyLab();
  const { apiKeys } = lab.request(0, ApiVersions, {}, 0);
  const advertised = apiKeys.map(({ apiKey, minVersion, maxVersion }) => {
    const api = SERVED_APIS.find(({ key }) => key === apiKey);
    // As in Kafka, Produce is advertised from 0 and refused below 3.
    const first = api.name === 'Produce' ? minVersion + 3 : minVersion;
    for (let version = first; version <= maxVersion; version++) {
      const body = { ...odd.draw(api, version), acks: 1, maxWaitMs: 0, timeoutMs: 1000 };
      expect(lab.request(0, api, body, version), `${api.name} v${version}`).toBeDefined();
    }
    return `${api.name} (${[...new Set([first, maxVersion])].join('-')})`;
  });
  const page = readFileSync(join(import.meta.dirname, '../../docs/compatibility.md'), 'utf8');
  expect(advertised.sort()).toEqual(page.match(/\b[A-Z][A-Za-z]+ \(\d+(-\d+)?\)/g).sort());
});

// The simulated cluster throws if a handler or a timer does.
test.each(RUNS)('odd requests crash nothing, and what they store loads again: %o', ({ family, seed }) => {
  const { lab, odd } = busyLab(seed);
  const random = new Random(`${family}/${seed}`);
  const apis = SERVED_APIS.filter(({ name }) => FAMILIES[family].test(name));
  for (let count = 0; count < REQUESTS; count++) {
    const api = random.pick(apis);
    const version = api.minVersion + random.below(api.maxVersion - api.minVersion + 1);
    const body = odd.draw(api, version);
    for (const id of BROKERS) {
      const connection = lab.connect(id, odd.name());
      if (!expectsResponse({ api, body })) connection.post(api, body, version);
      else
        connection.send(api, body, { timeoutMs: 60_000, version }, ({ response }) => {
          connection.close();
          if (!response) return;
          const message = { api, version, correlationId: 0, body: response };
          expect(() => encodeResponse(message), `${api.name} v${version}`).not.toThrow();
          if (!response.errorCode) odd.learn({ ...body, ...response });
        });
    }
    lab.advance(10);
    if (count % 100 > 0) continue;
    // Time for sessions to run out, and a topic to go on with.
    lab.advance(6000);
    lab.request(0, CreateTopics, { topics: [{ name: 't', numPartitions: 4, replicationFactor: 3 }] });
  }

  // Until transactions have timed out.
  lab.advance(80_000);
  const before = storedState(lab);
  lab.reopen();
  lab.advance(1000);
  expect(storedState(lab)).toEqual(before);
});
