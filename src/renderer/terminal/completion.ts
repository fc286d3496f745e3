import type { WorldState } from '../../shared/state.ts';
import { shellQuote } from '../../shared/shell-quote.ts';
import type { ToolDescription } from '../../shared/terminal.ts';

export interface Completion {
  /** The text before the cursor, taken as far as the candidates agree. */
  text: string;
  candidates: string[];
}

export function complete(text: string, tools: readonly ToolDescription[], world: WorldState): Completion {
  const words = text.trimStart().split(/\s+/);
  const word = words.pop() ?? '';
  const begun = words.length === 0 ? word.slice(word.lastIndexOf('/') + 1) : word;
  const candidates = choicesAfter(words, tools, world).filter((choice) => choice.startsWith(begun));
  const [first = begun] = candidates;
  let length = begun.length;
  while (length < first.length && candidates.every((each) => each[length] === first[length])) length++;
  return {
    text: text + first.slice(begun.length, length) + (candidates.length === 1 ? ' ' : ''),
    candidates,
  };
}

function choicesAfter(
  words: string[],
  tools: readonly ToolDescription[],
  { cluster, groups }: WorldState,
): string[] {
  if (words.length === 0) return [...tools.map(({ name }) => name), 'help', 'clear'];
  switch (words.at(-1)) {
    case '--bootstrap-server':
      return [cluster.bootstrapServers];
    case '--topic':
    case '--entity-name':
      return cluster.topics.map(({ name }) => name);
    case '--group':
      return groups.map(({ groupId }) => shellQuote(groupId));
    case '--entity-type':
      return ['topics', 'brokers'];
    default: {
      const tool = tools.find(({ name }) => words.some((word) => word.includes(name.replace('.sh', ''))));
      return tool?.flags ?? [];
    }
  }
}
