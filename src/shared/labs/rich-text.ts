import type { Bilingual } from '../words.ts';

/** A lab's text after parsing. It has no HTML, images or links, and every string in it is shown as text. */
export type Inline =
  /** `value` came from the run. */
  { type: 'text' | 'code' | 'value'; text: string } | { type: 'strong' | 'emphasis'; children: Inline[] };

export type Block =
  | { type: 'paragraph'; children: Inline[] }
  | { type: 'code'; text: string }
  | { type: 'quote'; children: Block[] }
  | { type: 'list'; isOrdered: boolean; items: Block[][] }
  /** The first row is the heading. */
  | { type: 'table'; rows: Inline[][][] };

export type RichText = Bilingual<Block[]>;

const plainInline = (inlines: readonly Inline[]): string =>
  inlines.map((inline) => ('text' in inline ? inline.text : plainInline(inline.children))).join('');

/** Without its formatting, as for a label or a report. */
export function plainText(blocks: readonly Block[]): string {
  const lines = blocks.flatMap((block) => {
    if (block.type === 'paragraph') return plainInline(block.children);
    if (block.type === 'code') return block.text;
    if (block.type === 'quote') return plainText(block.children);
    return block.type === 'list'
      ? block.items.map(plainText)
      : block.rows.map((row) => row.map(plainInline).join(' | '));
  });
  return lines.join('\n');
}
