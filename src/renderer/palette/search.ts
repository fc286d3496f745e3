import type { MenuItem } from '../ui/menu.ts';

export interface Entry extends MenuItem {
  /** What sort of thing it is or acts on, such as "Topic". */
  readonly kind: string;
  /** The thing that it acts on. Such entries are many, so they wait for a query. */
  readonly subject?: string;
  readonly keys?: readonly string[];
}

/** Every word must occur somewhere, in any order. Whole words rank first, then short names, then things before actions. */
export function search(entries: readonly Entry[], query: string): Entry[] {
  const wanted = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (wanted.length === 0) return entries.filter(({ subject }) => subject === undefined);
  return entries
    .flatMap((entry) => {
      const text = `${entry.subject ?? ''} ${entry.label}`.toLowerCase();
      if (!wanted.every((word) => `${text} ${entry.kind.toLowerCase()}`.includes(word))) return [];
      const words = text.split(/[\s…]+/);
      const fit = (word: string): number => (words.includes(word) ? 2 : Number(text.includes(word)));
      return [
        {
          entry,
          score: wanted.reduce((sum, word) => sum + fit(word), 0),
          length: (entry.subject ?? entry.label).length,
        },
      ];
    })
    .sort(
      (a, b) =>
        b.score - a.score || a.length - b.length || Number(!!a.entry.subject) - Number(!!b.entry.subject),
    )
    .map(({ entry }) => entry);
}
