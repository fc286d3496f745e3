export const OFFSETS_TOPIC = '__consumer_offsets';
export const TRANSACTIONS_TOPIC = '__transaction_state';

export type InternalTopic = typeof OFFSETS_TOPIC | typeof TRANSACTIONS_TOPIC;

export function isInternalTopic(name: string): name is InternalTopic {
  return name === OFFSETS_TOPIC || name === TRANSACTIONS_TOPIC;
}
