import type { ResponseOf } from '../../protocol/api.ts';
import { ErrorCode } from '../../protocol/errors.ts';
import { sleep, type Task } from '../../runtime/task.ts';
import type { MetadataRecord } from '../../storage/metadata-records.ts';
import { MetadataFetch } from '../controller/apis.ts';
import type { Topic } from '../metadata/image.ts';
import type { Broker } from './broker.ts';
import { RETRY_BACKOFF_MS } from './controller-channel.ts';

const MAX_WAIT_MS = 10_000;

/** Keeps a broker's view of the metadata, and its replicas' roles, as fresh as the network allows. */
export function* followMetadata(broker: Broker): Task {
  const channel = broker.controllerChannel();
  for (;;) {
    const request = { offset: broker.metadata.offset, maxWaitMs: MAX_WAIT_MS };
    const response = yield* channel.call(MetadataFetch, request);
    if (response?.errorCode !== ErrorCode.NONE) yield* sleep(broker.process, RETRY_BACKOFF_MS);
    else if (response.offset > broker.metadata.offset) applyMetadata(broker, response);
  }
}

export function applyMetadata(
  broker: Broker,
  { offset, snapshot, records }: Omit<ResponseOf<typeof MetadataFetch>, 'errorCode'>,
): void {
  const { metadata, replicas } = broker;
  const topicsAtRisk = snapshot
    ? [...metadata.topics.values()]
    : records.flatMap(
        (record) => (record.type === 'topic-removed' && metadata.topicsById.get(record.topicId)) || [],
      );

  if (snapshot) metadata.clear();
  for (const record of records) metadata.apply(record);
  metadata.offset = offset;
  const deleted = topicsAtRisk.filter(({ id }) => !metadata.topicsById.has(id));

  // Replicas go straight to the newest state: a role that has come and gone must not be acted on.
  if (snapshot) replicas.reconcileAll();
  else reconcileChanged(broker, deleted, records);

  if (deleted.length > 0) broker.groups.onTopicsDeleted();
  broker.metadataChanged.notify();
}

/** Deletes first, since a new topic may need the folder of an old one of the same name. */
function reconcileChanged(
  { metadata, replicas }: Broker,
  deleted: readonly Topic[],
  records: readonly MetadataRecord[],
): void {
  for (const topic of deleted) replicas.reconcileTopic(topic);
  for (const record of records) {
    if (record.type === 'partition') replicas.reconcile(record.topicId, record.partition);
    if (record.type !== 'config' || record.name !== 'min.insync.replicas') continue;
    for (const topic of metadata.topicsUnder(record.resource)) replicas.reconcileTopic(topic);
  }
}
