import type { FunctionKindName } from '../../../shared/actors/producer.ts';
import type { CodeApi, Member } from '../../editor/completion.ts';
import { t } from './words.ts';

const TEXT = 'string | null';

const field = (name: keyof typeof t.members, type: string): Member => ({ name, type, info: t.members[name] });
const method = (name: keyof typeof t.members, type: string, argument: string): Member => ({
  ...field(name, type),
  call: `${name}(${argument})`,
});

/** What the sandbox hands to each kind of function. */
export function apiOf(kind: FunctionKindName): CodeApi {
  const console = [method('log', 'void', '')];
  if (kind === 'serializer') return { console };
  if (kind === 'partitioner') {
    const cluster = [
      method('partitionCountForTopic', 'number', 'topic'),
      method('partitionsForTopic', 'PartitionInfo[]', 'topic'),
      method('availablePartitionsForTopic', 'PartitionInfo[]', 'topic'),
    ];
    return { console, cluster };
  }
  const shared = [field('topic', 'string'), field('partition', 'number'), field('timestampMs', 'number')];
  return {
    console,
    record: [field('key', TEXT), field('value', TEXT), field('headers', '{ key, value }[]'), ...shared],
    metadata: [field('offset', 'number'), ...shared],
    error: [field('message', 'string')],
  };
}
