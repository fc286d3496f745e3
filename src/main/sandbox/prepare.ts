import { parse, parseExpressionAt, type AnyNode, type Function as FunctionNode, type Program } from 'acorn';
import { fullAncestor, simple } from 'acorn-walk';
import { transform } from 'sucrase';
import { CodeError } from '../../shared/code-error.ts';

/** The object through which prepared code tells where it is. */
const TRACE = '$brokerlab';

export interface PreparedCode {
  /** An expression for a function that runs the user's code and returns their functions. It keeps their lines. */
  script: string;
  /** Where their main function starts, for faults that have no line of their own. */
  line: number;
}

interface Insertion {
  at: number;
  text: string;
}

/** `names` are what people call the function that we want, for code that exports nothing. */
export function prepare(source: string, names: readonly string[]): PreparedCode {
  const { code, program } = compile(source);
  const insertions = tracing(program);
  const entry = findEntry(program, names);
  if (entry && entry.name === undefined)
    insertions.unshift({ at: entry.node.start, text: 'exports.default = ' });

  let body = '';
  let copied = 0;
  for (const { at, text } of insertions.sort((a, b) => a.at - b.at)) {
    body += code.slice(copied, at) + text;
    copied = at;
  }
  const candidates = ['module.exports', 'exports.default', entry?.name ?? 'undefined'];
  const chosen = `[${candidates.join(', ')}, ...Object.values(module.exports)].find((it) => typeof it === 'function')`;
  const named = names.map(
    (name) =>
      `${name}: typeof ${name} === 'function' ? ${name} : (exports.default ?? module.exports)?.${name}`,
  );
  return {
    script: `(function (module, exports, ${TRACE}) {${body}${code.slice(copied)}\n;return {entry: ${chosen}, ${named.join()}};})`,
    line: entry ? lineOf(entry.node) : 1,
  };
}

/** A test of whether a function surely never looks at an argument. In any doubt, it may. */
export function ignoredArguments(functionSource: string): (argument: number) => boolean {
  const used = new Set<string>();
  let parameters: FunctionNode['params'] | undefined;
  try {
    const node = parseExpressionAt(functionSource, 0, { ecmaVersion: 'latest' });
    if (isFunction(node) && node.params.every(({ type }) => type === 'Identifier')) parameters = node.params;
    simple(node, {
      Identifier: ({ name }) => used.add(name),
      Pattern: (it) => 'name' in it && !parameters?.includes(it) && used.add(it.name),
    });
  } catch {
    // A method, or a bound or built-in function.
    return () => false;
  }
  return (argument) => {
    const parameter = parameters?.[argument];
    const names = ['arguments', 'eval', ...(parameter?.type === 'Identifier' ? [parameter.name] : [])];
    return parameters !== undefined && !names.some((name) => used.has(name));
  };
}

function compile(source: string): { code: string; program: Program } {
  // A function with no name is no statement, yet people write one alone.
  const named = source.replace(/^function\s*\(/m, 'export default $&');
  try {
    const { code } = transform(named, { transforms: ['typescript', 'imports'], disableESTransforms: true });
    return { code, program: parse(code, { ecmaVersion: 'latest', locations: true }) };
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    throw new CodeError(`Syntax error: ${message.replace(/ \(\d+:\d+\)$/, '')}.`, loc?.line ?? 1);
  }
}

/** A function with a telling name, else the last that starts with a `topic` parameter, else the last of all. */
function findEntry(program: Program, names: readonly string[]): { name?: string; node: AnyNode } | undefined {
  const declared = program.body.flatMap((node): { name?: string; node: AnyNode }[] => {
    if (node.type === 'FunctionDeclaration') return [{ name: node.id.name, node }];
    if (node.type === 'ExpressionStatement' && isFunction(node.expression))
      return [{ node: { ...node.expression, start: node.start } }];
    if (node.type !== 'VariableDeclaration') return [];
    return node.declarations.flatMap(({ id, init }) =>
      id.type === 'Identifier' && init ? [{ name: id.name, node: init }] : [],
    );
  });
  const functions = declared.filter(({ node }) => isFunction(node));
  return (
    declared.find(({ name = '' }) => names.includes(name)) ??
    functions.findLast(({ node }) => isFunction(node) && startsWithTopic(node)) ??
    functions.at(-1)
  );
}

function isFunction(node: AnyNode): node is AnyNode & FunctionNode {
  return /^(FunctionDeclaration|(Arrow)?FunctionExpression)$/.test(node.type);
}

function startsWithTopic({ params: [first] }: FunctionNode): boolean {
  return first?.type === 'Identifier' && /^_?topic/i.test(first.name);
}

function lineOf(node: AnyNode): number {
  return node.loc?.start.line ?? 1;
}

/** QuickJS knows no line for a returned value, a thrown string or a loop that it interrupts. */
function tracing(program: Program): Insertion[] {
  const opening: Insertion[] = [];
  const closing: Insertion[] = [];
  // Inner nodes are visited first, and must open last.
  const surround = (node: AnyNode, before: string, after: string): void => {
    opening.unshift({ at: node.start, text: before });
    closing.push({ at: node.end, text: after });
  };
  fullAncestor(program, (node, _state, ancestors) => {
    const line = lineOf(node);
    if ((node.type === 'ReturnStatement' || node.type === 'ThrowStatement') && node.argument) {
      surround(node.argument, ` ${TRACE}.leave(${line}, (`, '))');
    } else if (node.type === 'ArrowFunctionExpression' && node.expression) {
      surround(node.body, `${TRACE}.leave(${lineOf(node.body)}, (`, '))');
    } else if (/^(For|While|DoWhile)\w*Statement$/.test(node.type) && 'body' in node) {
      const turns = `${TRACE}.turns[${line}]`;
      surround(node.body as AnyNode, `{${turns}++;`, '}');
      // A label has to stay next to its loop.
      const labelled = ancestors.findLast((_, index) => ancestors[index - 1]?.type !== 'LabeledStatement');
      surround(labelled ?? node, `{${TRACE}.hasLooped = true;${turns} = 0;`, `;delete ${turns};}`);
    }
  });
  return [...closing, ...opening];
}
