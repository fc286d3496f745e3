import assert from 'node:assert/strict';
import type { Finding } from '../../../src/shared/ledger/findings.ts';
import type { History, Send } from '../history.ts';
import { COPIES, EVENTS, type Scenario } from '../scenario.ts';
import { nameOf, type LoggedRecord } from './logs.ts';

/** Works the verdicts out as docs/ledger.md defines them, and demands the ledger's be the same. Returns them. */
export function checkVerdicts(
  scenario: Scenario,
  history: History,
  log: readonly LoggedRecord[],
  findings: readonly Finding[],
) {
  const expected = [...producerVerdicts(history, log), ...groupVerdicts(scenario, history, log)].sort();
  const actual = findings
    .filter(({ inferred }) => !inferred)
    .flatMap(verdictsOf)
    .sort();
  const [missed, invented] = [without(expected, actual), without(actual, expected)];
  assert.ok(
    missed.length + invented.length === 0,
    `The ledger missed ${JSON.stringify(missed)} and invented ${JSON.stringify(invented)}`,
  );
  return expected;
}

export function verdictsOf({ verdict, subject, topic, partition, count, ranges }: Finding): string[] {
  // A producer never learns the epoch of a record that is gone, so losses are compared by number.
  if (verdict === 'lost') return Array(count).fill(`lost by ${subject.name}: ${topic}-${partition}`);
  const names = ranges.flatMap(({ leaderEpoch, startOffset, endOffset }) =>
    Array.from({ length: endOffset - startOffset }, (_, index) =>
      nameOf({ topic, partition, leaderEpoch, offset: startOffset + index }),
    ),
  );
  assert.equal(names.length, count, `A ${verdict} finding's count is not that of its ranges`);
  return names.map((name) => `${verdict} by ${subject.name}: ${name}`);
}

function* producerVerdicts({ sends, transactions }: History, log: readonly LoggedRecord[]) {
  const copies = Map.groupBy(log, ({ value }) => value);
  const uncommitted = new Set(
    transactions.flatMap((each) => (each.outcome === 'committed' ? [] : each.sends)),
  );
  for (const send of sends) {
    const [first, second] = copies.get(send.value) ?? [];
    if (!first && send.outcome === 'acknowledged' && !uncommitted.has(send))
      yield `lost by ${send.producer}: ${send.topic}-${send.partition}`;
    if (first?.fate !== 'visible') continue;
    if (send.outcome === 'failed') yield `written-despite-error by ${send.producer}: ${nameOf(first)}`;
    if (second) yield `duplicated by ${send.producer}: ${nameOf(second)}`;
  }

  const byValue = new Map(sends.map((send) => [send.value, send]));
  const latest = new Map<string, Send>();
  for (const record of log) {
    const send = byValue.get(record.value);
    const stream = `${send.producer}/${send.life}/${send.topic}-${send.partition}`;
    if (send.order > (latest.get(stream)?.order ?? -1)) latest.set(stream, send);
    else if (copies.get(record.value)[0] === record) yield `reordered by ${send.producer}: ${nameOf(record)}`;
  }
}

/** Every group has reached the end of the log by now, so it has gone past whatever it has not processed. */
function* groupVerdicts({ groups }: Scenario, { processed }: History, log: readonly LoggedRecord[]) {
  for (const [group, topic] of [...groups.map(({ name }) => [name, EVENTS]), ['auditor', COPIES]]) {
    const times = Map.groupBy(
      processed.filter((read) => read.group === group),
      nameOf,
    );
    for (const [name, reads] of times) if (reads.length > 1) yield `duplicated by ${group}: ${name}`;
    for (const record of log) {
      if (record.topic === topic && record.fate === 'visible' && !times.has(nameOf(record)))
        yield `skipped by ${group}: ${nameOf(record)}`;
    }
  }
}

/** As multisets. */
function without(items: readonly string[], others: readonly string[]) {
  const rest = [...items];
  for (const other of others) if (rest.includes(other)) rest.splice(rest.indexOf(other), 1);
  return rest;
}
