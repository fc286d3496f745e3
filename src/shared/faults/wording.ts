import { CONTROLLER_ID } from '../cluster/spec.ts';
import { errorName } from '../error-codes.ts';
import { capitalised, plural, spaced } from '../format.ts';
import { outsideParty } from '../traffic.ts';
import { defineWords, type Language } from '../words.ts';
import type { Fault } from './fault.ts';

export type LinkEnd = string | number;
type Trap = Extract<Fault, { api: string }>;

const WORDS = defineWords(
  {
    controller: 'the controller',
    outside: 'outside clients',
    clients: 'all clients',
    broker: (id: number) => `broker ${id}`,
    unnamed: 'a client with no id',
    isolated: (node: string) => `${capitalised(node)} is isolated`,
    stalled: (id: number) => `Broker ${id}'s fetches are stalled`,
    diskFull: (id: number) => `Broker ${id}'s disk is full`,
    link: (from: string, to: string, bothWays: boolean, delayMs?: number) =>
      `${delayMs ? `Delay of ${delayMs} ms` : 'Cut'} ${bothWays ? `between ${from} and` : `from ${from} to`} ${to}`,
    trap(trap: Trap, node?: string): string {
      const where = `${trap.clientId === undefined ? '' : ` of ${trap.clientId}`}${node ? ` at ${node}` : ''}`;
      return trap.type === 'request.drop'
        ? `Drop ${plural(trap.count, `${trap.api} ${trap.lose}`)}${where}`
        : `Fail ${plural(trap.count, `${trap.api} request`)}${where} with ${errorName(trap.errorCode)}`;
    },
  },
  {
    controller: '控制器',
    outside: '外部客户端',
    clients: '所有客户端',
    broker: (id) => `Broker ${id}`,
    unnamed: '未命名的客户端',
    isolated: (node) => spaced(`${node} 被隔离`),
    stalled: (id) => `Broker ${id} 的副本拉取停滞`,
    diskFull: (id) => `Broker ${id} 的磁盘已满`,
    link: (from, to, bothWays, delayMs) =>
      spaced(
        `${from} ${bothWays ? `与 ${to} 之间` : `到 ${to} 方向`}${delayMs ? `延迟 ${delayMs} 毫秒` : '断开'}`,
      ),
    trap(trap, node) {
      const where = node ? `在 ${node} 上` : '';
      const which = `${trap.clientId === undefined ? '' : ` ${trap.clientId} 的`} ${trap.count} 个 ${trap.api}`;
      return spaced(
        trap.type === 'request.drop'
          ? `${where}丢弃${which} ${trap.lose === 'request' ? '请求' : '响应'}`
          : `${where}以 ${errorName(trap.errorCode)} 拒绝${which} 请求`,
      );
    },
  },
);

/** An end of a link, or a party to a message. */
export function nameOfEnd(end: LinkEnd, language: Language = 'en'): string {
  const words = WORDS[language];
  if (end === CONTROLLER_ID) return words.controller;
  if (typeof end === 'number') return words.broker(end);
  if (end === 'outside' || end === 'clients') return words[end];
  const prefix = outsideParty('');
  return end.startsWith(prefix) ? end.slice(prefix.length) || words.unnamed : end;
}

/** A fault in a few words, for lists and the timeline. */
export function labelFault(fault: Fault, language: Language = 'en'): string {
  const words = WORDS[language];
  const name = (end: LinkEnd): string => nameOfEnd(end, language);
  switch (fault.type) {
    case 'net.isolate':
      return words.isolated(name(fault.nodeId));
    case 'net.stall':
      return words.stalled(fault.nodeId);
    case 'disk.fill':
      return words.diskFull(fault.nodeId);
    case 'net.cut':
      return words.link(name(fault.from), name(fault.to), fault.bothWays);
    case 'net.delay':
      return words.link(name(fault.from), name(fault.to), fault.bothWays, fault.delayMs);
    case 'request.drop':
    case 'request.fail':
      return words.trap(fault, fault.nodeId === undefined ? undefined : name(fault.nodeId));
  }
}
