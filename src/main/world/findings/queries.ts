import type { LedgerResults } from '../../../shared/api/ledger.ts';
import { partitionKey, partitionName } from '../../../shared/topic-partition.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Queries } from '../query.ts';
import { heldPartition } from '../records/log-source.ts';
import { readContents } from './contents.ts';

export const LEDGER_QUERIES: Queries<keyof LedgerResults> = {
  *listFindings({ ledger }, { verdict }) {
    return ledger.findings().filter((finding) => !verdict || finding.verdict === verdict);
  },

  *listFindingRecords({ ledger, cluster }, { findingId, skip, limit }) {
    const page = ledger.recordsOf(findingId, skip, limit);
    // It may have been withdrawn since the caller last looked.
    if (page) yield* readContents(cluster, page.partition, page.records);
    return page?.records ?? [];
  },

  *listRecentRecords({ ledger, cluster }, { topic, limit }) {
    const records = ledger.recent(topic, limit);
    const byPartition = Map.groupBy(records, ({ topicId, partition }) => partitionKey(topicId, partition));
    for (const ofPartition of byPartition.values())
      if (ofPartition[0]) yield* readContents(cluster, ofPartition[0], ofPartition);
    return records;
  },

  *getJourney({ ledger, cluster }, address) {
    const { topic, partition, offset } = address;
    const journey = ledger.journey(address);
    if (journey) yield* readContents(cluster, journey, [journey]);
    const isAppended = journey?.moments.some((moment) => 'step' in moment && moment.step.type === 'appended');
    if (journey && (journey.content || isAppended || journey.findings.length > 0)) return journey;
    // This names the topic or the partition, if it is one of them that is missing.
    heldPartition(cluster, topic, partition);
    throw new UserError(`${partitionName(address)} has no record at offset ${offset}.`);
  },
};
