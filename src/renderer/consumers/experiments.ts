import { STARTING_CONSUMER_SETTINGS, type ConsumerSpec } from '../../shared/actors/consumer.ts';
import { useRoute } from '../shell/route.ts';
import { actorNames, freeName } from '../workbench/names.ts';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { useConsumers } from './store.ts';

/** Only a set-up. What comes of it is for the cluster to show. */
export interface Experiment {
  name: string;
  title: string;
  summary: string;
  consumer: Pick<ConsumerSpec, 'commit' | 'shape' | 'workMs' | 'settings'>;
}

const RECORDS = 10;
const CRASH = { point: 'after-work', atRecord: 5 } as const;
const LOOP = { shape: 'plain-loop', workMs: 300, settings: STARTING_CONSUMER_SETTINGS } as const;

export const EXPERIMENTS: readonly Experiment[] = [
  {
    name: 'first-loss',
    title: 'A first loss',
    summary: 'Commit before the work, and crash halfway through it.',
    consumer: { ...LOOP, commit: 'before-work' },
  },
  {
    name: 'first-duplicate',
    title: 'A first duplicate',
    summary: 'Commit after the work, and crash before it is done.',
    consumer: { ...LOOP, commit: 'after-work' },
  },
  {
    name: 'queue-loss',
    title: 'Auto commit with a queue',
    summary: 'Poll runs ahead of a worker, and so does the commit.',
    consumer: {
      ...LOOP,
      commit: 'auto',
      shape: 'worker-queue',
      settings: { ...STARTING_CONSUMER_SETTINGS, 'auto.commit.interval.ms': '500' },
    },
  },
];

/** Makes a topic with ten records, and a consumer that is armed to crash and ready to be started. */
export async function stage(experiment: Experiment): Promise<void> {
  const { run } = useWorkbench();
  const world = useWorld().value;
  const actors = actorNames(world);
  const topics = world.cluster.topics.map(({ name }) => name);
  const topic = freeName(experiment.name, [...topics, ...useConsumers().groups.map(({ name }) => name)]);
  const [producer, name] = [freeName('writer', actors), freeName('reader', actors)];

  await run({ type: 'topic.create', topic, partitions: 1 });
  await run({ type: 'producer.save', producer: { name: producer, topic } });
  try {
    for (let number = 1; number <= RECORDS; number++)
      await run({ type: 'producer.send', name: producer, record: { value: `order ${number}` } });
  } finally {
    await run({ type: 'producer.delete', name: producer });
  }
  await run({
    type: 'consumer.save',
    consumer: { name, group: topic, topics: [topic], ...experiment.consumer },
  });
  await run({ type: 'consumer.arm', name, crash: CRASH });
  useRoute().go('consumers', topic);
}
