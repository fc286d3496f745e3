import type { PartitionRef } from '../../../shared/events/cluster.ts';
import type { FindingRecord } from '../../../shared/ledger/findings.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { briefOf } from '../../ledger/payload.ts';
import { put, rangeOf, type Spans } from '../../ledger/spans.ts';
import type { Task } from '../../runtime/task.ts';
import { heldLog, logSource } from '../records/log-source.ts';
import { scanRecords } from '../records/source.ts';

/** Fills in from the log what the ledger does not have, which keeps only lost records. */
export function* readContents(cluster: Cluster, ref: PartitionRef, records: readonly FindingRecord[]): Task {
  const wanted: Spans = [];
  const byPlace = new Map<string, FindingRecord>();
  for (const record of records) {
    const { leaderEpoch, offset, content } = record;
    if (offset === null || content) continue;
    put(wanted, rangeOf({ leaderEpoch, offset }), null);
    byPlace.set(`${leaderEpoch}:${offset}`, record);
  }
  try {
    const { brokerId, log } = heldLog(cluster, ref);
    if (log.topicId !== ref.topicId) return;
    const source = yield* logSource(cluster).open(ref.topic, ref.partition, brokerId);
    for (const range of wanted) {
      yield* scanRecords(source, range, (stored) => {
        const record = byPlace.get(`${stored.leaderEpoch}:${stored.offset}`);
        if (record && !stored.isMarker) record.content = briefOf(stored);
        return true;
      });
    }
  } catch (error) {
    // With the topic deleted or its log damaged, the offsets are still worth showing.
    if (!(error instanceof UserError)) throw error;
  }
}
