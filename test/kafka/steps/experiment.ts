import { setTimeout as sleep } from 'node:timers/promises';
import { BROKER_IDS } from '../support/apache-kafka.ts';
import { SHORT_TIMERS } from '../support/short-timers.ts';
import type { Stage } from '../support/stage.ts';
import { alterConfigs, topicResource } from './admin.ts';
import { settle, untilFenced } from './cluster.ts';
import { createTopic, Topic, type TopicSpec } from './topic.ts';

/** The records that an experiment starts with, as `read` lists them. */
export const SAFE = ['0:s0', '1:s1', '2:s2'];

/** A topic whose first records are on the disk of every replica, and whose later ones will not be synced. */
export async function experiment(stage: Stage, { configs, ...spec }: TopicSpec = {}) {
  const topic = await createTopic(stage, { ...spec, configs: { ...configs, 'flush.messages': 1 } });
  await topic.fill(['s0', 's1', 's2']);
  await alterConfigs(stage, topicResource(topic), [['DELETE', 'flush.messages']]);
  await settle(stage);
  await settle(stage);
  for (const broker of spec.replicas?.[0] ?? BROKER_IDS)
    await topic.untilHighWatermark(SAFE.length, { broker });
  return { topic, flushed: { topic: topic.name, sizeBytes: await topic.sizeBytes() } };
}

/** Stops them one after the other, so that the order in which they left the ISR is known. */
export async function stopInTurn(stage: Stage, ...brokerIds: number[]): Promise<void> {
  for (const id of brokerIds) {
    await stage.stop(id);
    await untilFenced(stage);
  }
}

/** Freezes followers, and outwaits the fetches that they had parked: those would still bring them a record. */
export async function stall(stage: Stage, ...brokerIds: number[]): Promise<void> {
  await stage.freeze(...brokerIds);
  await sleep(2 * Number(SHORT_TIMERS['replica.fetch.wait.max.ms']));
}

/** What a broker's own replica holds, once its high watermark is as given. */
export async function logAt(topic: Topic, broker: number, highWatermark: number): Promise<string[]> {
  await topic.untilHighWatermark(highWatermark, { broker });
  return topic.read(0, { broker });
}
