import type { ResponseOf } from '../../protocol/api.ts';
import { ErrorCode } from '../../protocol/errors.ts';
import { sleep, type Task } from '../../runtime/task.ts';
import { MetadataFetch } from '../controller/apis.ts';
import type { Broker } from './broker.ts';
import { RETRY_BACKOFF_MS } from './controller-channel.ts';

const MAX_WAIT_MS = 10_000;

/** Keeps a broker's view of the metadata, and its replicas' roles, as fresh as the network allows. */
export function* followMetadata(broker: Broker): Task {
  const channel = broker.controllerChannel();
  for (;;) {
    const response = yield* channel.call(MetadataFetch, {
      offset: broker.metadata.offset,
      maxWaitMs: MAX_WAIT_MS,
    });
    if (response?.errorCode !== ErrorCode.NONE) yield* sleep(broker.process, RETRY_BACKOFF_MS);
    else if (response.offset > broker.metadata.offset) apply(broker, response);
  }
}

function apply(broker: Broker, { offset, snapshot, records }: ResponseOf<typeof MetadataFetch>): void {
  const { metadata, replicas } = broker;
  const sweeping = snapshot || records.some(({ type }) => type === 'topic-removed');
  const topicsBefore = sweeping ? [...metadata.topics.values()] : [];

  if (snapshot) metadata.clear();
  for (const record of records) metadata.apply(record);
  metadata.offset = offset;

  // Replicas go straight to the newest state: a role that has come and gone must not be acted on.
  if (sweeping) replicas.reconcileAll();
  for (const record of sweeping ? [] : records) {
    if (record.type === 'partition') replicas.reconcile(record.topicId, record.partition);
  }
  if (records.some((record) => record.type === 'config' && record.name === 'min.insync.replicas')) {
    for (const replica of replicas) replica.leader?.update();
  }

  const deletedTopics = topicsBefore.filter(({ id }) => !metadata.topicsById.has(id)).map(({ name }) => name);
  broker.groups.onMetadataChanged(deletedTopics);
  broker.transactions.onMetadataChanged(deletedTopics);
  broker.metadataChanged.notify();
}
