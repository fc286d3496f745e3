import assert from 'node:assert/strict';
import type { History } from '../history.ts';
import { COPIES, EVENTS, type Scenario } from '../scenario.ts';
import { nameOf, type LoggedRecord } from './logs.ts';

/** What safe settings promise to producers and consumers, whatever the faults. */
export function checkSafeDelivery(
  scenario: Scenario,
  { sends, processed }: History,
  log: readonly LoggedRecord[],
) {
  const copies = Map.groupBy(log, ({ value }) => value);
  for (const { value, topic, partition, outcome, offset, idempotent } of sends) {
    const offsets = (copies.get(value) ?? []).map((record) => record.offset);
    if (outcome === 'acknowledged')
      assert.ok(
        offsets.includes(offset),
        `"${value}" was acknowledged at ${topic}-${partition} offset ${offset}, and is not there`,
      );
    // Kafka's one exception: a leader that does not know a producer yet cannot tell that a batch is missing.
    if (idempotent && !copies.get(value)?.[0].beganOutOfSequence)
      assert.ok(offsets.length <= 1, `An idempotent producer wrote "${value}" at offsets ${offsets}`);
  }

  const byName = new Map(log.map((record) => [nameOf(record), record]));
  for (const read of processed) {
    const record = byName.get(nameOf(read));
    // With flush.messages, a record can be read just before its leader's flush, which a power cut then prevents.
    if (!record && scenario.flushesEachWrite) continue;
    assert.equal(
      record?.fate,
      'visible',
      `${read.group} processed ${nameOf(read)}, which is not a committed record`,
    );
    assert.equal(read.value, record.value);
  }

  const careful = scenario.groups.filter(({ commit, reset }) => commit !== 'before' && reset === 'earliest');
  for (const [group, topic] of [...careful.map(({ name }) => [name, EVENTS]), ['auditor', COPIES]]) {
    const seen = new Set(processed.filter((read) => read.group === group).map(nameOf));
    const missed = log.find(
      (record) => record.topic === topic && record.fate === 'visible' && !seen.has(nameOf(record)),
    );
    assert.equal(
      missed && nameOf(missed),
      undefined,
      `${group} commits after its work, yet skipped a record`,
    );
  }
}

/** Each transaction is all or nothing, as its producer was told, and each input was copied exactly once. */
export function checkTransactions({ transactions }: History, log: readonly LoggedRecord[]) {
  const visible = log.filter(({ fate }) => fate === 'visible');
  const values = new Set(visible.map(({ value }) => value));
  for (const { sends, outcome } of transactions) {
    const count = sends.filter(({ value }) => values.has(value)).length;
    const allowed = { open: [0], aborted: [0], unknown: [0, sends.length], committed: [sends.length] }[
      outcome
    ];
    assert.ok(
      allowed.includes(count),
      `${count} of the ${sends.length} records of a transaction that is ${outcome} are visible, from "${sends[0].value}" on`,
    );
  }
  const inputs = visible
    .filter(({ topic }) => topic === EVENTS)
    .map(({ partition, offset }) => `${partition}/${offset}`);
  const copied = visible.filter(({ topic }) => topic === COPIES).map(({ value }) => value.split(' ').at(-1));
  assert.deepEqual(
    copied.toSorted(),
    inputs.toSorted(),
    'The committed copies are not the inputs, once each',
  );
}
