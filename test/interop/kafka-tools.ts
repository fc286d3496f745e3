import { expect } from 'vitest';
import { runTool } from '../kafka/support/jars.ts';

/** Kafka's scripts, by the class that each one runs. */
const TOOLS = {
  topics: 'TopicCommand',
  configs: 'ConfigCommand',
  'console-producer': 'ConsoleProducer',
  'console-consumer': 'consumer.ConsoleConsumer',
  'consumer-groups': 'consumer.group.ConsumerGroupCommand',
  'get-offsets': 'GetOffsetShell',
  'delete-records': 'DeleteRecordsCommand',
  'log-dirs': 'LogDirsCommand',
  'leader-election': 'LeaderElectionCommand',
  'reassign-partitions': 'reassign.ReassignPartitionsCommand',
  transactions: 'TransactionsCommand',
  'producer-perf-test': 'ProducerPerformance',
  'consumer-perf-test': 'ConsumerPerformance',
  'dump-log': 'DumpLogSegments',
};

/** Runs a tool that must succeed. */
export async function kafkaTool(name: keyof typeof TOOLS, args: string[], input?: string) {
  const result = await runTool(`org.apache.kafka.tools.${TOOLS[name]}`, args, { input });
  expect(result.exitCode, result.stdout + result.stderr).toBe(0);
  return result;
}
