import type { RecordResults } from '../../../shared/api/records.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { TOPIC_SETTINGS } from '../../../shared/settings/topic.ts';
import { MetadataImage } from '../../cluster/metadata/image.ts';
import { SettingsView } from '../../cluster/metadata/settings-view.ts';
import { inspect } from '../../storage/log/inspection.ts';
import type { Queries } from '../query.ts';
import type { ClientContext } from '../context.ts';
import { countEach, countRecords } from './count.ts';
import { listBatches, listIndexEntries, listSegments, walkToOffset } from './files.ts';
import { heldLog, heldPartition } from './log-source.ts';
import { browseRecords } from './pages.ts';
import { describeReplicas, listOddOffsets } from './replicas.ts';
import { searchRecords } from './search.ts';
import { recordAt } from './source.ts';
import { batchViewOf, viewOf } from './views.ts';

const PREVIEW_BYTES = 64 * 1024;
const WHOLE_BYTES = 16 * 1024 * 1024;

/** These need only what Fetch and ListOffsets can give. */
export const BROWSING_QUERIES: Queries<'browseRecords' | 'searchRecords' | 'readRecord', ClientContext> = {
  browseRecords: ({ batches }, request) => browseRecords(batches, request),
  searchRecords: ({ batches }, request) => searchRecords(batches, request),

  *readRecord({ batches }, { topic, partition, brokerId, offset, whole, raw }) {
    const source = yield* batches.open(topic, partition, brokerId);
    const record = yield* recordAt(source, offset);
    if (!record) return null;
    const limitBytes = whole ? WHOLE_BYTES : PREVIEW_BYTES;
    return { record: viewOf(source, record, { limitBytes, raw }), batch: batchViewOf(record.batch) };
  },
};

export const RECORD_QUERIES: Queries<keyof RecordResults> = {
  ...BROWSING_QUERIES,

  *countRecords({ cluster }, { of }) {
    const partitionCountOf = (topic: string): number => cluster.held(topic)?.partitionCount ?? 0;
    return countEach(of, partitionCountOf, (ranges) => countRecords(cluster, ranges));
  },

  *describeReplicas({ cluster }, { topic, partition }) {
    return describeReplicas(heldPartition(cluster, topic, partition));
  },

  listOddOffsets: ({ cluster }, { topic, partition, offsets }) =>
    listOddOffsets(heldPartition(cluster, topic, partition), offsets),

  *listSegments({ cluster }, request) {
    return inspect(() => listSegments(heldLog(cluster, request), request));
  },

  *listBatches({ cluster }, request) {
    return inspect(() => listBatches(heldLog(cluster, request).log, request));
  },

  *listIndexEntries({ cluster }, request) {
    return inspect(() => listIndexEntries(heldLog(cluster, request).log, request));
  },

  *walkToOffset({ cluster }, request) {
    return inspect(() => walkToOffset(heldLog(cluster, request).log, request.offset));
  },

  *describeTopicDefaults({ cluster }) {
    const { overrides } = cluster.status();
    const view = new SettingsView(new MetadataImage(), -1, () => overrides);
    const inherited = Object.keys(TOPIC_SETTINGS).flatMap((name) =>
      view
        .topicSources({}, name)
        .slice(0, 1)
        .map(({ value }) => [name, value]),
    );
    return Object.fromEntries(inherited) as Overrides;
  },
};
