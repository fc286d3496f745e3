import { isDeepStrictEqual } from 'node:util';
import { DeleteTopics } from '../../../src/main/protocol/messages/delete-topics.ts';
import { DescribeTopicPartitions } from '../../../src/main/protocol/messages/describe-topic-partitions.ts';
import { Metadata } from '../../../src/main/protocol/messages/metadata.ts';
import type { Stage } from '../support/stage.ts';
import { createTopic } from './topic.ts';

let barrierCount = 0;

export async function describeTopics(stage: Stage, brokerId: number, names: string[]) {
  const request = { topics: names.map((name) => ({ name })), responsePartitionLimit: 2000 };
  return (await stage.call(brokerId, DescribeTopicPartitions, request, { version: 0 })).topics;
}

/** Waits until every live broker gives the same answer, and it is as wanted. */
export async function untilOnEveryBroker<T>(
  stage: Stage,
  ask: (brokerId: number) => Promise<T>,
  isWanted: (answer: T) => unknown,
): Promise<T> {
  const askAll = () => Promise.all(stage.liveBrokers.map(ask));
  const agreed = (answers: T[]) =>
    answers.every((each) => isWanted(each) && isDeepStrictEqual(each, answers[0]));
  return (await stage.until(askAll, agreed))[0];
}

/** Brokers learn of changes in order. Once they know a new topic, they know all that came before it. */
export async function settle(stage: Stage): Promise<void> {
  await createTopic(stage, { name: `barrier-${barrierCount++}`, replicas: [[stage.liveBrokers[0]]] });
}

/** Waits until the controller has fenced the brokers that are down, and no others. */
export function untilFenced(stage: Stage) {
  const ask = async (id: number) => {
    const { brokers } = await stage.call(id, Metadata, { topics: [] }, { version: 1 });
    return brokers.map(({ nodeId }) => nodeId).sort();
  };
  return untilOnEveryBroker(stage, ask, (unfenced) => isDeepStrictEqual(unfenced, stage.liveBrokers));
}

/** Leaves the cluster whole, and without the case's topics. */
export async function tidy(stage: Stage): Promise<void> {
  await stage.start(...stage.downNodes);
  if (stage.topicNames.size > 0) {
    await stage.call(
      0,
      DeleteTopics,
      { topicNames: [...stage.topicNames], timeoutMs: 30_000 },
      { version: 5 },
    );
  }
  await untilFenced(stage);
  await stage.until(
    () => describeTopics(stage, 0, ['__consumer_offsets', '__transaction_state']),
    (topics) => topics.every(({ partitions }) => partitions.every(({ isrNodes }) => isrNodes.length === 3)),
  );
}
