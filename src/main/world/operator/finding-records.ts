import type { Params } from '../../../shared/api.ts';
import type { FindingRecord, RecordRange } from '../../../shared/ledger/findings.ts';
import { UserError } from '../../../shared/user-error.ts';
import { briefOf } from '../../ledger/payload.ts';
import type { Task } from '../../runtime/task.ts';
import type { Stage } from '../stage.ts';
import { PartitionReader } from './browse.ts';
import { describeTopic } from './operator.ts';

/** A lost record comes from the ledger, and any other from the log. */
export function* listFindingRecords(
  stage: Stage,
  { findingId, skip, limit }: Params<'listFindingRecords'>,
): Task<FindingRecord[]> {
  const { ledger, cluster, writes } = stage;
  const located = ledger.locate(findingId);
  // It was withdrawn since the caller last looked.
  if (!located) return [];
  const { finding, partition } = located;
  writes.flush();

  const [first] = finding.causes;
  if (first?.type === 'sent-unconfirmed') {
    return Array.from({ length: Math.min(limit, finding.count - skip) }, (_, index) => ({
      offset: null,
      content: ledger.lostRecords.unarrivedAt(partition, finding.subject.name, first.brokerId, skip + index),
    }));
  }

  const ranges = pageOf(finding.ranges, skip, limit);
  const records = new Map<string, FindingRecord>();
  for (const { leaderEpoch, startOffset, endOffset } of ranges)
    for (let offset = startOffset; offset < endOffset; offset++)
      records.set(`${leaderEpoch}:${offset}`, {
        offset,
        content: ledger.lostRecords.at(partition, leaderEpoch, offset),
      });

  try {
    if (finding.verdict !== 'lost' && describeTopic(cluster, partition.topic).id === partition.topicId) {
      yield* PartitionReader.use(stage, partition, function* (reader) {
        for (const { startOffset, endOffset } of ranges) {
          yield* reader.scan(startOffset, endOffset, (record) => {
            Object.assign(records.get(`${record.leaderEpoch}:${record.offset}`) ?? {}, {
              content: briefOf(record),
            });
            return true;
          });
        }
      });
    }
  } catch (error) {
    // With the topic deleted or its leader down, the offsets are still worth showing.
    if (!(error instanceof UserError)) throw error;
  }
  return [...records.values()];
}

function pageOf(ranges: readonly RecordRange[], skip: number, limit: number): RecordRange[] {
  let passed = 0;
  return ranges.flatMap(({ leaderEpoch, startOffset, endOffset }) => {
    const first = startOffset + skip - passed;
    const part = {
      leaderEpoch,
      startOffset: Math.max(startOffset, first),
      endOffset: Math.min(endOffset, first + limit),
    };
    passed += endOffset - startOffset;
    return part.startOffset < part.endOffset ? [part] : [];
  });
}
