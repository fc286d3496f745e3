import { shallowRef, watch, type Ref } from 'vue';
import type { TerminalLine } from '../../shared/terminal.ts';
import { useQuery } from '../workbench/use-query.ts';

/** A tab's lines. Only the new ones are asked for. */
export function useLines(tab: string, lastLineId: () => number): Readonly<Ref<TerminalLine[]>> {
  const lines = shallowRef<TerminalLine[]>([]);
  const newestId = (): number => lines.value.at(-1)?.id ?? 0;
  const news = useQuery('listTerminalLines', () => ({ tab, afterId: newestId() }), lastLineId);
  watch(
    () => news.value,
    (answer) => {
      if (!answer) return;
      const all = [...lines.value, ...answer.lines.filter(({ id }) => id > newestId())];
      // A lab that was scrubbed back has fewer lines than were shown.
      lines.value = all.filter(({ id }) => id >= answer.firstId && id <= answer.lastId);
    },
  );
  return lines;
}
