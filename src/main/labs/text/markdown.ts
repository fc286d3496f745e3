import MarkdownIt from 'markdown-it';
import type { Block, Inline, RichText } from '../../../shared/labs/rich-text.ts';
import type { FilledText } from './template.ts';

type Token = ReturnType<typeof parser.parse>[number];

/** Only these rules are on, so HTML, links and images stay the characters that they are. */
const parser = new MarkdownIt('zero').enable([
  'backticks',
  'blockquote',
  'emphasis',
  'escape',
  'fence',
  'list',
  'newline',
  'table',
]);

/** Markdown reads a private-use character as a letter. Each value has one, which stands in for it. */
const FIRST_MARK = 0xe000;
const MARK = /([\uE000-\uF8FF])/g;
/** Deeper emphasis would look no different, and the page draws the tree by recursion. */
const MAX_EMPHASIS = 2;
const CHINESE = /[\p{Script=Han}\u3000-\u303F\uFF00-\uFFEF]/u;

const parsed = new WeakMap<FilledText, RichText>();

export function richText(text: FilledText): RichText {
  const rich = parsed.get(text) ?? { en: parse(text.en), zh: parse(text.zh) };
  parsed.set(text, rich);
  return rich;
}

function parse({ pieces, values }: FilledText['en']): Block[] {
  const marked = pieces.map(
    (piece, index) =>
      (index > 0 ? String.fromCharCode(FIRST_MARK + index - 1) : '') + piece.replace(MARK, '\uFFFD'),
  );
  return new TreeBuilder(values).blocks(parser.parse(marked.join(''), {}).values());
}

/** Tokens come flat, so each method takes them up to the one that closes what it was called for. */
class TreeBuilder {
  readonly #values: readonly string[];

  constructor(values: readonly string[]) {
    this.#values = values;
  }

  blocks(tokens: Iterator<Token>): Block[] {
    return inside(tokens, (token): Block => {
      if (token.type === 'fence') return { type: 'code', text: this.#filled(token.content).trimEnd() };
      if (token.type === 'blockquote_open') return { type: 'quote', children: this.blocks(tokens) };
      if (token.type === 'paragraph_open') return { type: 'paragraph', children: this.#content(tokens) };
      if (token.type !== 'table_open')
        return {
          type: 'list',
          isOrdered: token.tag === 'ol',
          items: inside(tokens, () => this.blocks(tokens)),
        };
      const row = (): Inline[][] => inside(tokens, () => this.#content(tokens));
      return { type: 'table', rows: inside(tokens, () => inside(tokens, row)).flat() };
    });
  }

  #content(tokens: Iterator<Token>): Inline[] {
    return inside(tokens, ({ children }) => {
      // A line's end is a space, except within Chinese, which has none between words.
      children?.forEach((child, index) => {
        const around = [children[index - 1]?.content.at(-1), children[index + 1]?.content[0]];
        if (child.type.endsWith('break'))
          child.content = around.every((end) => CHINESE.test(end ?? '')) ? '' : ' ';
      });
      return this.#inlines((children ?? []).values());
    }).flat();
  }

  #inlines(tokens: Iterator<Token>, depth = 0): Inline[] {
    return inside(tokens, ({ type, tag, nesting, content }): Inline[] => {
      if (nesting === 1) {
        const children = this.#inlines(tokens, depth + 1);
        return depth < MAX_EMPHASIS
          ? [{ type: tag === 'strong' ? 'strong' : 'emphasis', children }]
          : children;
      }
      if (type === 'code_inline') return [{ type: 'code', text: this.#filled(content) }];
      const parts = content.split(MARK).map((part, index): Inline & { text: string } => ({
        type: index % 2 === 1 ? 'value' : 'text',
        text: this.#filled(part),
      }));
      return parts.filter(({ text }) => text !== '');
    }).flat();
  }

  #filled(text: string): string {
    return text.replace(MARK, (mark) => this.#values[mark.charCodeAt(0) - FIRST_MARK] ?? '');
  }
}

function inside<T>(tokens: Iterator<Token>, read: (token: Token) => T): T[] {
  const items: T[] = [];
  for (let next = tokens.next(); !next.done && next.value.nesting !== -1; next = tokens.next())
    items.push(read(next.value));
  return items;
}
