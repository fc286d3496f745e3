import type { PartitionerPreview } from '../../../shared/actors/producer.ts';
import type { Params } from '../../../shared/api.ts';
import type { PartitionChoice } from '../../../shared/events/client.ts';
import { failureOf } from '../../../shared/outcome.ts';
import { resolveProducerSettings } from '../../../shared/settings/producer.ts';
import { crc32Partition, murmur2Partition } from '../../client/producer/key-hash.ts';
import { Placement } from '../../client/producer/placement.ts';
import type { TopicLayout } from '../../client/producer/record.ts';
import { Random } from '../../runtime/random.ts';
import { sleep, type Task } from '../../runtime/task.ts';
import { loadSandbox } from '../../sandbox/load.ts';
import { describeTopic } from '../operator/operator.ts';
import type { Stage } from '../stage.ts';

const HASHES: Partial<Record<PartitionChoice, typeof murmur2Partition>> = {
  murmur2: murmur2Partition,
  crc32: crc32Partition,
};

export function* previewPartitioner(
  stage: Stage,
  params: Params<'previewPartitioner'>,
): Task<PartitionerPreview> {
  const { code, topic, keys, value } = params;
  const layout = layoutOf(stage, params);
  if (code === null) return previewBuiltIn(params, layout);

  const { interpreter, UserPartitioner } = yield* loadSandbox();
  // A stream of its own: a preview must not shift the draws of a run that is to be replayed.
  const partitioner = new UserPartitioner(interpreter, code, stage.clock, new Random('preview'));
  const answers: (number | Error)[] = [];
  try {
    for (;;) {
      answers.push(
        ...partitioner.decide(
          topic,
          layout,
          keys.slice(answers.length).map((key) => ({ key, value })),
        ),
      );
      // An overrun is the code's fault rather than one key's, and trying it on each would hold the brokers up.
      if (!partitioner.usable) throw answers.at(-1);
      if (answers.length === keys.length) break;
      yield* sleep(stage.clock, 1);
    }
  } finally {
    partitioner.dispose();
  }
  return answers.map((answer, index) => ({
    key: keys[index] ?? null,
    ...(typeof answer === 'number' ? { partition: answer } : { failure: failureOf(answer) }),
  }));
}

function previewBuiltIn(
  { topic, keys, settings }: Params<'previewPartitioner'>,
  { partitionCount }: TopicLayout,
): PartitionerPreview {
  const placement = new Placement(resolveProducerSettings(settings), new Random('preview'), undefined);
  return keys.map((key) => {
    if (key === null) return { key, partition: null };
    const bytes = Buffer.from(key);
    const hash = HASHES[placement.choiceFor({ topic, value: null }, bytes)];
    return { key, partition: hash?.(bytes, partitionCount) ?? null };
  });
}

function layoutOf({ cluster }: Stage, { topic, partitionCount }: Params<'previewPartitioner'>): TopicLayout {
  if (partitionCount) return { partitionCount, availablePartitions: [...Array(partitionCount).keys()] };
  const { partitions } = describeTopic(cluster, topic);
  const led = partitions.filter(({ leader }) => leader !== -1);
  return { partitionCount: partitions.length, availablePartitions: led.map(({ partition }) => partition) };
}
