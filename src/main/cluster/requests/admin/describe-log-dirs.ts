import { DescribeLogDirs } from '../../../protocol/messages/describe-log-dirs.ts';
import { logFolderOf, type Broker } from '../../broker/broker.ts';
import { handler } from '../handler.ts';

export const describeLogDirs = handler(DescribeLogDirs, function* ({ id, replicas }: Broker, request) {
  const asked =
    request.topics && new Map(request.topics.map(({ topic, partitions }) => [topic, new Set(partitions)]));
  const logs = [...replicas]
    .map(({ log }) => log)
    .filter(({ topic, partition }) => !asked || asked.get(topic)?.has(partition));
  const topics = [...Map.groupBy(logs, ({ topic }) => topic)].map(([name, group]) => ({
    name,
    partitions: group.map((log) => ({
      partitionIndex: log.partition,
      partitionSize: log.sizeBytes,
      offsetLag: 0,
      isFutureKey: false,
    })),
  }));
  // Relative to the data folder, which a broker does not know.
  return { results: [{ logDir: logFolderOf(id), topics }] };
});
