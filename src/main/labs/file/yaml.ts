import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
  type YAMLMap,
} from 'yaml';
import { MAX_LAB_LENGTH } from '../../../shared/labs/lab.ts';
import { UserError } from '../../../shared/user-error.ts';
import { LabError } from '../problem.ts';
import type { Path } from './lenient.ts';

const MAX_DEPTH = 20;
/** Counted with every alias written out, as are the characters. */
const MAX_VALUES = 20_000;

/** Likely causes of a syntax error, by a pattern over the error's code and the text of its line. */
const ADVICE: [RegExp, string][] = [
  [/^\w+ ```/, 'Take away the ``` lines around the lab.'],
  [/[\u00A0\u3000]/, 'The line has a non-breaking or wide space, which YAML does not count as a space.'],
  [/^\w+ [\s-]*[\w.-]+：/, 'Type the colon after a name as ": ", and not as "：".'],
  [/^BLOCK_AS_IMPLICIT_KEY/, 'Text or a measure that holds ": " needs quotes.'],
  [/^TAG_RESOLVE_FAILED/, 'A measure that starts with ! needs quotes.'],
  [/: \{\{/, 'Text that starts with {{ needs quotes.'],
  [/^MULTIPLE_DOCS/, 'A file holds one lab.'],
];

/** A lab's YAML as plain data, which still knows its lines. */
export class YamlFile {
  readonly data: unknown;
  readonly #lines = new LineCounter();
  readonly #document: Document;
  #values = 0;
  #characters = 0;

  constructor(text: string) {
    if (text.length > MAX_LAB_LENGTH)
      throw new UserError(`A lab file has at most ${MAX_LAB_LENGTH} characters.`);
    const garbled = text.search(/[\0\uFFFD]/);
    if (garbled !== -1) {
      const line = text.slice(0, garbled).split('\n').length;
      throw new LabError({ line, message: 'This is not UTF-8 text. Save the file as UTF-8.' });
    }
    this.#document = parseDocument(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), {
      lineCounter: this.#lines,
      prettyErrors: false,
      merge: true,
      stringKeys: true,
      // The library's own test for this takes quadratic time.
      uniqueKeys: false,
      logLevel: 'error',
    });
    const [error] = [...this.#document.errors, ...this.#document.warnings];
    if (error) {
      const { line } = this.#lines.linePos(error.pos[0]);
      const clue = `${error.code} ${text.split(/\r\n?|\n/)[line - 1]?.slice(0, 200)}`;
      const [, advice = ''] = ADVICE.find(([pattern]) => pattern.test(clue)) ?? [];
      throw new LabError({ line, message: `This is not valid YAML: ${error.message}. ${advice}`.trim() });
    }
    visit(this.#document, { Map: (_, map) => this.#checkKeys(map) });
    this.data = this.#copy(this.#toData(), []);
  }

  /** The line of what lies at the path, or of the nearest thing around it. */
  lineOf(path: Path): number {
    return this.#lines.linePos(this.#find(path).offset).line;
  }

  /** A number or a boolean as it was typed. */
  readonly spelling = (path: Path): string | undefined => {
    const { node } = this.#find(path);
    return isScalar(node) ? node.source : undefined;
  };

  #find(path: Path): { node: unknown; offset: number } {
    let node: unknown = this.#document.contents;
    let offset = 0;
    for (const key of path) {
      if (isNode(node) && 'resolve' in node) node = node.resolve(this.#document);
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && item.key.value === key)
        : undefined;
      node = pair ? pair.value : isSeq(node) ? node.items[Number(key)] : undefined;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return { node, offset };
  }

  #checkKeys({ items }: YAMLMap): void {
    const seen = new Set<unknown>();
    for (const key of items.map((pair) => pair.key).filter(isScalar)) {
      const { line } = this.#lines.linePos(key.range?.[0] ?? 0);
      if (seen.has(key.value)) throw new LabError({ line, message: `${String(key.value)} is given twice.` });
      seen.add(key.value);
    }
  }

  #toData(): unknown {
    try {
      return this.#document.toJS();
    } catch (error) {
      throw new UserError(`The file's aliases cannot be followed: ${(error as Error).message}.`);
    }
  }

  /** No two places share a value afterwards, so each can be mended alone. */
  #copy(value: unknown, path: Path): unknown {
    const refuse = (message: string): never => {
      throw new LabError({ line: this.lineOf(path), message });
    };
    this.#characters += typeof value === 'string' ? value.length : 0;
    if (path.length > MAX_DEPTH) refuse(`A lab is nested at most ${MAX_DEPTH} deep.`);
    if (++this.#values > MAX_VALUES || this.#characters > MAX_LAB_LENGTH)
      refuse(`A lab has at most ${MAX_VALUES} values and ${MAX_LAB_LENGTH} characters, aliases included.`);
    if (Array.isArray(value)) return value.map((item, index) => this.#copy(item, [...path, index]));
    if (typeof value !== 'object' || value === null) return value;
    if (Object.getPrototypeOf(value) !== Object.prototype)
      refuse('A lab holds only text, numbers, lists and maps.');
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, this.#copy(item, [...path, key])]),
    );
  }
}
