import { STARTING_CONSUMER_SETTINGS, type ConsumerSpec } from '../../shared/actors/consumer.ts';
import { useRoute } from '../shell/route.ts';
import { actorNames, freeName } from '../workbench/names.ts';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { useConsumers } from './store.ts';
import type { t } from './words.ts';

/** Only a set-up. What comes of it is for the cluster to show. */
export interface Experiment {
  name: keyof typeof t.experiments;
  consumer: Pick<ConsumerSpec, 'commit' | 'shape' | 'workMs' | 'settings'>;
}

const RECORDS = 10;
const CRASH = { point: 'after-work', atRecord: 5 } as const;
const LOOP = { shape: 'plain-loop', workMs: 300, settings: STARTING_CONSUMER_SETTINGS } as const;

export const EXPERIMENTS: readonly Experiment[] = [
  {
    name: 'first-loss',
    consumer: { ...LOOP, commit: 'before-work' },
  },
  {
    name: 'first-duplicate',
    consumer: { ...LOOP, commit: 'after-work' },
  },
  {
    name: 'queue-loss',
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
