import { z } from 'zod';
import type { Failure } from '../../../shared/outcome.ts';
import { recordInputSchema, type RecordInput, type SendReceipt } from '../../../shared/records.ts';
import type { TopicLayout } from '../../client/producer/record.ts';
import type { FunctionKind } from '../../sandbox/kind.ts';

type Text = string | null;
/** With the JSON around it. */
const lengthOf = (text: Text): number => 16 + (text?.length ?? 0);

/** The key comes alone, which is much quicker, if the code never looks at the value. */
export const PARTITIONER: FunctionKind<
  TopicLayout & { topic: string },
  Text | [key: Text, value: Text],
  number
> = {
  names: ['partition', 'partitioner'],
  signature: 'partition(topic, key, value, cluster)',
  adapter: `({ entry }, { topic, partitionCount, availablePartitions }) => {
    const refuse = () => {
      throw new Error('A partitioner is told only about its own topic, ' + topic);
    };
    const info = (partition) => ({ topic, partition });
    const cluster = {
      partitionCountForTopic: (asked = topic) => (asked === topic ? partitionCount : refuse()),
      partitionsForTopic: (asked = topic) =>
        asked === topic ? Array.from({ length: partitionCount }, (_, index) => info(index)) : refuse(),
      availablePartitionsForTopic: (asked = topic) => (asked === topic ? availablePartitions.map(info) : refuse()),
    };
    return (input) =>
      typeof input === 'string' || input === null ? entry(topic, input, null, cluster)
      : entry(topic, input[0], input[1], cluster);
  }`,
  lengthOf: (input) => (Array.isArray(input) ? lengthOf(input[0]) + lengthOf(input[1]) : lengthOf(input)),
  read: (answer, { partitionCount }) =>
    typeof answer === 'number' && Number.isInteger(answer) && answer >= 0 && answer < partitionCount
      ? answer
      : undefined,
  refusal(answered, { topic, partitionCount }) {
    const choices = partitionCount === 1 ? '0' : `a whole number from 0 to ${partitionCount - 1}`;
    return `The partitioner returned ${answered}, but for ${topic} it must return ${choices}.`;
  },
};

const byteListSchema = z.array(z.int().min(0).max(255));

/** Its context is the topic. */
export const SERIALIZER: FunctionKind<string, Text, Buffer | null> = {
  names: ['serialize', 'serializer'],
  signature: 'serialize(topic, data)',
  adapter: '({ entry }, topic) => (data) => entry(topic, data)',
  lengthOf,
  read(answer) {
    if (answer === null || Buffer.isBuffer(answer)) return answer;
    if (typeof answer === 'string') return Buffer.from(answer);
    const bytes = byteListSchema.safeParse(answer).data;
    return bytes && Buffer.from(bytes);
  },
  refusal: (answered) =>
    `The serializer returned ${answered}, but it must return a Uint8Array, a list of bytes, text or null.`,
};

export type Acknowledgement = [metadata: SendReceipt, error: Failure | null];

/** Other fields are dropped, as a Java ProducerRecord has no room for them. */
const interceptedSchema = z.object({ ...recordInputSchema.shape, topic: z.string().optional() });

/** One realm serves both hooks, so that they share variables. */
export const INTERCEPTOR: FunctionKind<
  { topic: string; hook: 'onSend' | 'onAcknowledgement' },
  RecordInput | Acknowledgement,
  RecordInput | null
> = {
  names: ['onSend', 'onAcknowledgement'],
  isNamed: true,
  signature: 'onSend(record) or onAcknowledgement(metadata, error)',
  adapter: `({ onSend, onAcknowledgement }, { topic, hook }) =>
    hook === 'onSend' ? (record) => onSend({ topic, ...record }) : (outcome) => (onAcknowledgement(...outcome), null)`,
  lengthOf: (input) => JSON.stringify(input).length,
  read(answer, { topic, hook }) {
    if (hook === 'onAcknowledgement') return null;
    const parsed = interceptedSchema.safeParse(answer).data;
    if (!parsed) return undefined;
    const { topic: named = topic, ...record } = parsed;
    return named === topic ? record : undefined;
  },
  refusal: (answered, { topic }) =>
    `onSend returned ${answered}, but it must return a record for ${topic} whose key, value and headers are text or null.`,
};
