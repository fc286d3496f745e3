import { check, ClientError } from '../errors.ts';
import { partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';

/** Finds a partition's entry in a response. Responses differ in what they call the fields on the way. */
export function answersOf<Topic, Entry>(
  topics: readonly Topic[],
  open: (topic: Topic) => [name: string, entries: readonly Entry[]],
  partitionOf: (entry: Entry) => number,
): (partition: TopicPartition) => Entry {
  const answers = new Map<string, Entry>();
  for (const [topic, entries] of topics.map(open))
    for (const entry of entries) answers.set(partitionName({ topic, partition: partitionOf(entry) }), entry);
  return (partition) => {
    const name = partitionName(partition);
    const answer = answers.get(name);
    if (answer) return answer;
    throw new ClientError('UNKNOWN_SERVER_ERROR', `The broker's response left out ${name}.`, true);
  };
}

interface PartitionOutcome {
  readonly partitionIndex: number;
  readonly errorCode: number;
  readonly errorMessage?: string | null;
}

/** Throws the first error among the partitions of a response. */
export function checkPartitions(
  topics: readonly { name: string; partitions: readonly PartitionOutcome[] }[],
  action: string,
): void {
  for (const { name, partitions } of topics)
    for (const outcome of partitions)
      check(outcome, `${action} ${partitionName({ topic: name, partition: outcome.partitionIndex })}`);
}
