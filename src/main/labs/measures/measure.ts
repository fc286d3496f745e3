import { parseExpressionAt, type AnyNode, type Expression } from 'acorn';
import { UserError } from '../../../shared/user-error.ts';
import { METHOD_NAMES } from './methods.ts';

const MAX_LENGTH = 2000;
const OPERATORS = '+ - * / % == != === !== < <= > >= && || ?? !'.split(' ');

/** Something that a lab file says, which a mistake can be traced to. */
export class Located {
  /** Set once the whole file is read. */
  line = 1;
}

/** An expression over a run. It borrows JavaScript's syntax but is never executed: it can only read. */
export class Measure extends Located {
  readonly root: Expression;
  /** The names that it expects the vocabulary or the lab to define. */
  readonly names = new Set<string>();
  readonly #text: string;

  /** Reads one from the middle of a text, as far as it goes. */
  constructor(text: string, start: number) {
    super();
    this.#text = text;
    try {
      this.root = parseExpressionAt(text, start, { ecmaVersion: 2022, preserveParens: true });
    } catch (error) {
      const reason = (error as Error).message.replace(/ \(\d+:\d+\)$/, '');
      throw new UserError(`The measure "${text.slice(start, start + 80).trim()}" cannot be read: ${reason}.`);
    }
    if (this.source.length > MAX_LENGTH)
      throw new UserError(`A measure has at most ${MAX_LENGTH} characters.`);
    this.#inspect(this.root, []);
  }

  static parse(text: string): Measure {
    const measure = new Measure(text, 0);
    const rest = text.slice(measure.root.end).trim();
    if (/^(and|or)\b/i.test(rest)) throw new UserError('A measure writes "and" as &&, and "or" as ||.');
    if (rest) throw new UserError(`The measure "${measure.source}" is followed by "${rest.slice(0, 40)}".`);
    return measure;
  }

  get source(): string {
    return this.sourceOf(this.root);
  }

  sourceOf({ start, end }: AnyNode): string {
    return this.#text.slice(start, end);
  }

  #inspect(node: AnyNode, locals: readonly string[]): void {
    if ('operator' in node && !OPERATORS.includes(node.operator))
      throw new UserError(`A measure cannot use ${node.operator}. It has ${OPERATORS.join(' ')}.`);
    if (node.type === 'Identifier' && !locals.includes(node.name)) this.names.add(node.name);
    for (const part of this.#partsOf(node)) {
      if (part?.type === 'ArrowFunctionExpression' && node.type === 'CallExpression' && isMethodCall(node)) {
        const names = part.params.map((name) =>
          name.type === 'Identifier' ? name.name : this.#refuse(name),
        );
        this.#inspect(part.body, [...locals, ...names]);
      } else this.#inspect(part ?? this.#refuse(node), locals);
    }
  }

  #partsOf(node: AnyNode): readonly (AnyNode | null)[] {
    switch (node.type) {
      case 'Identifier':
        return [];
      case 'Literal':
        return node.regex || node.bigint ? this.#refuse(node) : [];
      case 'ArrayExpression':
        return node.elements;
      case 'ObjectExpression':
        return node.properties;
      case 'Property':
        return node.computed ? this.#refuse(node) : [node.value];
      case 'ParenthesizedExpression':
      case 'ChainExpression':
        return [node.expression];
      case 'UnaryExpression':
        return [node.argument];
      case 'BinaryExpression':
      case 'LogicalExpression':
        return [node.left, node.right];
      case 'ConditionalExpression':
        return [node.test, node.consequent, node.alternate];
      case 'MemberExpression':
        return node.computed ? [node.object, node.property] : [node.object];
      case 'CallExpression': {
        const { callee } = node;
        if (callee.type === 'Identifier') return [callee, ...node.arguments];
        if (callee.type !== 'MemberExpression' || callee.computed) return this.#refuse(node);
        const method = this.sourceOf(callee.property);
        if (METHOD_NAMES.includes(method)) return [callee.object, ...node.arguments];
        throw new UserError(`A measure has no method ${method}. It has ${METHOD_NAMES.join(', ')}.`);
      }
      default:
        return this.#refuse(node);
    }
  }

  #refuse(node: AnyNode): never {
    throw new UserError(`A measure cannot hold "${this.sourceOf(node)}". It only reads and compares values.`);
  }
}

const isMethodCall = (call: AnyNode & { type: 'CallExpression' }): boolean =>
  call.callee.type === 'MemberExpression';
