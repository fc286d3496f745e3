import type { Params } from '../../../shared/api.ts';
import type { FindingRecord } from '../../../shared/ledger/findings.ts';
import { UserError } from '../../../shared/user-error.ts';
import { briefOf } from '../../ledger/payload.ts';
import { put, rangeOf, type Spans } from '../../ledger/spans.ts';
import type { Task } from '../../runtime/task.ts';
import type { Stage } from '../stage.ts';
import { PartitionReader } from '../records/browse.ts';
import { describeTopic } from '../operator/operator.ts';

/** A lost record's content comes from the ledger, and any other's from the log. */
export function* listFindingRecords(
  stage: Stage,
  { findingId, skip, limit }: Params<'listFindingRecords'>,
): Task<FindingRecord[]> {
  const page = stage.ledger.recordsOf(findingId, skip, limit);
  // It was withdrawn since the caller last looked.
  if (!page) return [];
  const { finding, partition, records } = page;
  const wanted: Spans = [];
  for (const { leaderEpoch, offset } of records)
    if (offset !== null) put(wanted, rangeOf({ leaderEpoch, offset }), null);

  const contents = new Map<string, FindingRecord['content']>();
  try {
    if (
      finding.verdict !== 'lost' &&
      describeTopic(stage.cluster, partition.topic).id === partition.topicId
    ) {
      yield* PartitionReader.use(stage, partition, function* (reader) {
        for (const { startOffset, endOffset } of wanted) {
          yield* reader.scan(startOffset, endOffset, (record) => {
            contents.set(`${record.leaderEpoch}:${record.offset}`, briefOf(record));
            return true;
          });
        }
      });
    }
  } catch (error) {
    // With the topic deleted or its leader down, the offsets are still worth showing.
    if (!(error instanceof UserError)) throw error;
  }
  return records.map(({ leaderEpoch, offset, content }) => ({
    offset,
    content: content ?? contents.get(`${leaderEpoch}:${offset}`) ?? null,
  }));
}
