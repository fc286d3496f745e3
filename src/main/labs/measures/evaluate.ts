import type { AnyNode, CallExpression, Property } from 'acorn';
import type { LabCluster } from '../../../shared/labs/lab.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Task } from '../../runtime/task.ts';
import type { Fuel } from './fuel.ts';
import type { Measure } from './measure.ts';
import { callMethod, MAPPING_METHODS } from './methods.ts';
import { areEqual, asNumber, asTruth, compare, fieldOf, shown } from './values.ts';

/** Gives the value of a name. `args` is unset where the name stands without brackets. */
export type Lookup = (name: string, args: unknown[] | undefined, on: LabCluster) => Task<unknown>;

/** One side of a comparison. A value that is written out has no source to tell of. */
interface Side {
  source: string | null;
  value: unknown;
}

/** A comparison that does not hold. */
export interface Evidence {
  left: Side;
  operator: string;
  right: Side;
}

type Locals = ReadonlyMap<string, unknown>;

/** Works out one measure. Values are plain JSON, and nothing is converted silently. */
export class Evaluation {
  readonly #measure: Measure;
  readonly #lookUp: Lookup;
  readonly #fuel: Fuel;
  readonly #on: LabCluster;

  constructor(measure: Measure, lookUp: Lookup, fuel: Fuel, on: LabCluster = 'primary') {
    this.#on = on;
    this.#measure = measure;
    this.#lookUp = lookUp;
    this.#fuel = fuel;
  }

  *value(): Task<unknown> {
    return this.#fuel.weigh(yield* this.#of(this.#measure.root, new Map()));
  }

  /** The part that makes a false condition so. */
  *evidence(node: AnyNode = this.#measure.root): Task<Evidence> {
    if (node.type === 'ParenthesizedExpression') return yield* this.evidence(node.expression);
    if (node.type === 'LogicalExpression' && node.operator === '&&')
      return yield* this.evidence((yield* this.#side(node.left)).value ? node.right : node.left);
    if (node.type === 'BinaryExpression')
      return {
        left: yield* this.#side(node.left),
        operator: node.operator,
        right: yield* this.#side(node.right),
      };
    const isNegation = node.type === 'UnaryExpression';
    const left = yield* this.#side(isNegation ? node.argument : node);
    return { left, operator: '==', right: { source: null, value: !isNegation } };
  }

  *#side(node: AnyNode): Task<Side> {
    const isWrittenOut = node.type === 'Literal' || node.type === 'ArrayExpression';
    return {
      source: isWrittenOut ? null : this.#measure.sourceOf(node),
      value: yield* this.#of(node, new Map()),
    };
  }

  *#of(node: AnyNode, locals: Locals): Task<unknown> {
    this.#fuel.spend(1);
    switch (node.type) {
      case 'Literal':
        return node.value;
      case 'Identifier':
        return locals.has(node.name)
          ? locals.get(node.name)
          : yield* this.#lookUp(node.name, undefined, this.#on);
      case 'ParenthesizedExpression':
      case 'ChainExpression':
        return yield* this.#of(node.expression, locals);
      case 'ArrayExpression':
        return yield* this.#all(node.elements as AnyNode[], locals);
      case 'ObjectExpression': {
        const entries: [string, unknown][] = [];
        for (const { key, value } of node.properties as Property[]) {
          const name = key.type === 'Literal' ? String(key.value) : this.#measure.sourceOf(key);
          entries.push([name, yield* this.#of(value, locals)]);
        }
        return Object.fromEntries(entries);
      }
      case 'UnaryExpression': {
        const value = yield* this.#of(node.argument, locals);
        return node.operator === '!' ? !asTruth(value) : this.#operate(node.operator, 0, value);
      }
      case 'BinaryExpression':
        return this.#operate(
          node.operator,
          yield* this.#of(node.left, locals),
          yield* this.#of(node.right, locals),
        );
      case 'LogicalExpression': {
        const left = yield* this.#of(node.left, locals);
        if (node.operator === '??') return left ?? (yield* this.#of(node.right, locals));
        return asTruth(left) === (node.operator === '||')
          ? left
          : asTruth(yield* this.#of(node.right, locals));
      }
      case 'ConditionalExpression':
        return yield* this.#of(
          asTruth(yield* this.#of(node.test, locals)) ? node.consequent : node.alternate,
          locals,
        );
      case 'MemberExpression': {
        const value = yield* this.#of(node.object, locals);
        const key = node.computed
          ? yield* this.#of(node.property, locals)
          : this.#measure.sourceOf(node.property);
        return fieldOf(
          Array.isArray(value) && key !== 'length' ? this.#fuel.weigh(value) : value,
          key,
          node.optional,
        );
      }
      case 'CallExpression':
        return yield* this.#call(node, locals);
      default:
        throw new UserError(`"${this.#measure.sourceOf(node)}" is not a value.`);
    }
  }

  *#all(nodes: readonly AnyNode[], locals: Locals): Task<unknown[]> {
    const values: unknown[] = [];
    for (const node of nodes) values.push(yield* this.#of(node, locals));
    return values;
  }

  *#call({ callee, arguments: args }: CallExpression, locals: Locals): Task<unknown> {
    if (callee.type === 'Identifier' && callee.name === 'standby') {
      if (!args[0] || args[1]) throw new UserError('standby takes one measure, as in standby(lost).');
      return yield* new Evaluation(this.#measure, this.#lookUp, this.#fuel, 'standby').#of(args[0], locals);
    }
    if (callee.type !== 'MemberExpression')
      return yield* this.#lookUp(
        this.#measure.sourceOf(callee),
        this.#fuel.weigh(yield* this.#all(args, locals)),
        this.#on,
      );
    const target = yield* this.#of(callee.object, locals);
    if (target === null && callee.optional) return null;
    const name = this.#measure.sourceOf(callee.property);
    const mapping = MAPPING_METHODS[name];
    if (!mapping || !Array.isArray(target))
      return callMethod(target, name, yield* this.#all(args, locals), this.#fuel);
    const [each] = args;
    if (!each) return mapping(target, this.#fuel.weigh(target));
    if (each.type !== 'ArrowFunctionExpression')
      throw new UserError(`${name} takes a function, as in ${name}(item => …).`);
    const [item = '', index = ''] = each.params.map((param) => this.#measure.sourceOf(param));
    const inner = new Map(locals);
    const results: unknown[] = [];
    for (const value of target)
      results.push(yield* this.#of(each.body, inner.set(item, value).set(index, results.length)));
    return mapping(target, this.#fuel.weigh(results));
  }

  #operate(operator: string, left: unknown, right: unknown): unknown {
    this.#fuel.weigh([left, right]);
    if (operator.startsWith('==')) return areEqual(left, right);
    if (operator.startsWith('!=')) return !areEqual(left, right);
    if (operator.startsWith('<')) return compare(left, right) < 0 || (operator === '<=' && left === right);
    if (operator.startsWith('>')) return compare(left, right) > 0 || (operator === '>=' && left === right);
    if (operator === '+' && (typeof left === 'string' || typeof right === 'string'))
      return [left, right].map((part) => (typeof part === 'string' ? part : shown(part))).join('');
    const [a, b] = [asNumber(left), asNumber(right)];
    const result = { '+': a + b, '-': a - b, '*': a * b, '/': a / b, '%': a % b }[operator];
    if (!Number.isFinite(result)) throw new UserError(`${a} ${operator} ${b} is not a number.`);
    return result;
  }
}
