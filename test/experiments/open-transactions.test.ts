import { describe, expect, test } from 'vitest';
import { OnePartition, TOPIC } from '../support/one-partition.ts';

function abandonedTransaction() {
  const lab = new OnePartition();
  const { producer, process, sendAndWait } = lab.producer({ 'transactional.id': 'payments' });
  lab.run(producer.initTransactions());
  producer.beginTransaction();
  for (const value of ['open-5', 'open-6']) sendAndWait(value);
  process.kill();
  lab.write(['plain-7']);
  const [uncommitted, committed] = ['read_uncommitted', 'read_committed'].map(
    (level) => lab.reader({ 'isolation.level': level }).seen,
  );
  lab.advance(1_000);
  return { lab, uncommitted, committed };
}

describe('a transaction whose producer died', () => {
  test('is delivered under the default isolation level', () => {
    expect(abandonedTransaction().uncommitted.slice(5)).toEqual(['open-5', 'open-6', 'plain-7']);
  });

  test('holds read_committed back, even from plain records, until it times out', () => {
    const { lab, committed } = abandonedTransaction();
    expect(committed).toHaveLength(5);
    const waitedMs = 1_000 + lab.until(() => committed.length > 5);
    expect(waitedMs).toBeGreaterThan(59_000);
    expect(waitedMs).toBeLessThan(71_000);
    expect(committed.slice(5)).toEqual(['plain-7']);
    // The marker took offset 8.
    expect(lab.partition(TOPIC).highWatermark).toBe(9);
  });

  test('is aborted at once by a restart with the same id', () => {
    const { lab, committed } = abandonedTransaction();
    lab.run(lab.producer({ 'transactional.id': 'payments' }).producer.initTransactions());
    lab.advance(1_000);
    expect(committed.slice(5)).toEqual(['plain-7']);
  });
});
