import { globSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../support/serve.ts';

/** The command line and Kafka's tools speak English. What the app's terminal itself refuses is translated. */
const ENGLISH_ONLY = /^src\/main\/(cli|tools(?!\/line)|web\/remote)\b/;
/** The errors whose text is ours. A KafkaError's is Kafka's own, as any client would show it. */
const ERROR_CLASSES = /^((User|Terminal|InvalidSetting|Code|SinkDown|Client|Lab)Error|Flaw|Misfit)$/;
/** The calls that take the message of a failed validation. */
const VALIDATORS = /\.(min|max|length|regex|refine|number|int|string|enum|positive|nonnegative|addIssue)$/;

/** The calls that name what the client is doing, for a sentence about its failure. */
const OPERATIONS = /^(check|brokerError)$|\.retrying$/;

/** Each text that an expression can give, with `{}` for whatever is only known when it runs. */
function textsOf(node: ts.Node): string[] {
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(textsOf);
  if (ts.isTemplateExpression(node))
    return node.templateSpans.reduce(
      (starts, { expression, literal }) =>
        joined(starts, textsOf(expression)).map((text) => text + literal.text),
      [node.head.text],
    );
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.BarBarToken)
    return [node.left, node.right].flatMap(textsOf);
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken)
    return joined(textsOf(node.left), textsOf(node.right));
  if (ts.isParenthesizedExpression(node)) return textsOf(node.expression);
  const constant = ts.isIdentifier(node) ? constantNamed(node) : undefined;
  return constant ? textsOf(constant) : ['{}'];
}

const joined = (starts: string[], ends: string[]) =>
  starts.flatMap((start) => ends.map((end) => start + end));

function constantNamed(name: ts.Identifier): ts.Expression | undefined {
  for (let scope: ts.Node = name; scope; scope = scope.parent) {
    const statements = ts.isBlock(scope) || ts.isSourceFile(scope) ? scope.statements : [];
    const found = statements
      .flatMap((statement) =>
        ts.isVariableStatement(statement) ? statement.declarationList.declarations : [],
      )
      .find((declaration) => declaration.name.getText() === name.text);
    if (found) return found.initializer;
  }
}

/** A validator also takes its message as `{ error }`, which can be a function of the input. */
function messagesOf(argument: ts.Node): string[] {
  if (!ts.isObjectLiteralExpression(argument)) return textsOf(argument);
  return argument.properties
    .filter(ts.isPropertyAssignment)
    .filter(({ name }) => ['error', 'message'].includes(name.getText()))
    .flatMap(({ initializer }) => textsOf(ts.isArrowFunction(initializer) ? initializer.body : initializer));
}

function refusalsAt(node: ts.Node): string[] {
  if (!ts.isNewExpression(node) && !ts.isCallExpression(node)) return [];
  const callee = node.expression.getText();
  const texts = () => (node.arguments ?? []).flatMap(messagesOf);
  const parentClass = ts.findAncestor(node, ts.isClassDeclaration)?.heritageClauses?.[0].types[0].getText();
  if (ERROR_CLASSES.test(callee === 'super' ? (parentClass ?? '') : callee)) return texts();
  if (OPERATIONS.test(callee)) return texts().filter((text) => /^[A-Z][a-z]+ /.test(text));
  return VALIDATORS.test(callee) ? texts().filter((text) => text.endsWith('.')) : [];
}

/** The engine's refusals, each with a file that has it, and every text of the source, refusal or not. */
export function scanSource() {
  const refusals = new Map<string, string>();
  const texts = new Set<string>();
  for (const path of globSync('src/**/*.ts', { cwd: ROOT })) {
    const file = path.replaceAll(sep, '/');
    if (ENGLISH_ONLY.test(file) || file.startsWith('src/renderer/refusals/')) continue;
    const visit = (node: ts.Node): void => {
      if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node) || ts.isBinaryExpression(node))
        for (const text of textsOf(node)) texts.add(text);
      for (const text of refusalsAt(node)) if (/[a-z]{2}/.test(text)) refusals.set(text, file);
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile(file, readFileSync(join(ROOT, file), 'utf8'), ts.ScriptTarget.Latest, true));
  }
  return { refusals, texts };
}
