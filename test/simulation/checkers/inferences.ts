import assert from 'node:assert/strict';
import { Ledger } from '../../../src/main/ledger/ledger.ts';
import type { Clock } from '../../../src/main/runtime/clock.ts';
import type { ClusterEvent } from '../../../src/shared/events/cluster.ts';
import { verdictsOf } from './verdicts.ts';

const SHARED_ID = { clientId: 'everyone' };

/** A second ledger, which is told of no client and sees one client id on every request. It has to infer. */
export function watchInferences(clock: Clock) {
  const ledger = Ledger.inMemory(clock);
  const batches = new WeakMap();
  const groupsByHost = new Map<string | number, string>();
  const fetches: (ClusterEvent & { type: 'records-fetched' })[] = [];

  function disguise(event) {
    if (event.member) return { ...event, member: { ...event.member, ...SHARED_ID } };
    if (!event.batch) return event.clientId ? { ...event, ...SHARED_ID } : event;
    if (!batches.has(event.batch)) batches.set(event.batch, { ...event.batch, ...SHARED_ID });
    return { ...event, batch: batches.get(event.batch) };
  }

  function timesFetched(verdict: string) {
    const [, group, name, offset] = /by (\S+): (\S+) epoch \d+ offset (\d+)/.exec(verdict);
    return fetches.filter(
      ({ caller, replica, startOffset, endOffset }) =>
        groupsByHost.get(caller) === group &&
        `${replica.topic}-${replica.partition}` === name &&
        startOffset <= Number(offset) &&
        Number(offset) < endOffset,
    ).length;
  }

  return {
    observe(event: ClusterEvent) {
      if (event.type === 'member-joined') groupsByHost.set(event.member.clientId, event.member.groupId);
      if (event.type === 'records-fetched') fetches.push(event);
      ledger.observe(disguise(event));
    },

    /** Whatever it inferred must be true. Returns it, marked as inferred. */
    check(truth: readonly string[], producers: readonly string[]) {
      const isTrue = (verdict: string) =>
        verdict.startsWith('redelivered')
          ? timesFetched(verdict) > 1
          : producers.some((name) => truth.includes(verdict.replace(SHARED_ID.clientId, name)));
      const inferred = ledger.findings().flatMap((finding) => (finding.inferred ? verdictsOf(finding) : []));
      const invented = inferred.filter((verdict) => !isTrue(verdict));
      assert.ok(invented.length === 0, `The ledger wrongly inferred ${JSON.stringify(invented)}`);
      return inferred.map((verdict) => `inferred-${verdict}`);
    },
  };
}
