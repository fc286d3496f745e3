import { defineWords } from '../words.ts';
import type { TargetFields } from './declaration.ts';
import type { LinkEnd } from './reach.ts';

type Name = (end: LinkEnd) => string;

/** Where a fault is, as a part of its label. */
export const WHERE = defineWords(
  {
    link: ({ from, to, bothWays }: TargetFields<'link'>, name: Name) =>
      bothWays ? `between ${name(from)} and ${name(to)}` : `from ${name(from)} to ${name(to)}`,
    client: ({ clientId }: TargetFields<'requests'>) => (clientId === undefined ? '' : ` of ${clientId}`),
    node: ({ nodeId }: TargetFields<'requests'>, name: Name) =>
      nodeId === undefined ? '' : ` at ${name(nodeId)}`,
  },
  {
    link: ({ from, to, bothWays }, name) =>
      bothWays ? `${name(from)} 与 ${name(to)} 之间` : `${name(from)} 到 ${name(to)} 方向`,
    client: ({ clientId }) => (clientId === undefined ? '' : ` ${clientId} 的`),
    node: ({ nodeId }, name) => (nodeId === undefined ? '' : `在 ${name(nodeId)} 上`),
  },
);
