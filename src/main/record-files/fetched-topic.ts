import { check } from '../client/errors.ts';
import type { Task } from '../runtime/task.ts';
import type { BatchSource } from '../world/records/source.ts';
import { fetchSource } from '../world/remote/fetch-source.ts';
import { Gaps } from '../world/remote/gaps.ts';
import { RemoteCluster } from '../world/remote/remote-cluster.ts';
import { UserError } from '../../shared/user-error.ts';
import { ErrorCode } from '../protocol/errors.ts';
import type { Client } from './import.ts';

/** One topic of any Kafka, as it is now. */
export function* fetchedTopic({ environment, settings }: Client, topic: string): Task<BatchSource> {
  const endpoint = {
    bootstrapServers: settings['bootstrap.servers'] ?? '',
    dialFrom: () => environment.dial,
  };
  const cluster = new RemoteCluster(endpoint, environment);
  const metadata = yield* cluster.calls.retrying('Describing the topics', () =>
    cluster.calls.metadata([topic]),
  );
  for (const described of metadata.topics) {
    if (described.errorCode === ErrorCode.UNKNOWN_TOPIC_OR_PARTITION)
      throw new UserError(`There is no topic named ${topic}.`);
    check(described, `Describing the topic ${topic}`);
  }
  yield* cluster.topicSurvey.look(metadata, new Gaps());
  return fetchSource(cluster);
}
