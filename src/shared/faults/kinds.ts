import { z } from 'zod';
import { wholeNumberSchema } from '../cluster/spec.ts';
import { errorName } from '../error-codes.ts';
import { capitalised, plural } from '../format.ts';
import { defineFault } from './declaration.ts';
import { WHERE } from './phrases.ts';
import { isAlongLink, isNode, REPLICATION } from './reach.ts';

const MAX_DELAY_MS = 600_000;

const blocked = (): number => Infinity;

/** Every kind of fault, in the order of the menus. After a change, `npm run lab-schema`. */
export const FAULT_KINDS = [
  defineFault('net.isolate', {
    on: 'node',
    parameters: {},
    effect: {
      does: 'delay',
      reaches: ({ nodeId }, { from, to }) => isNode(from) && isNode(to) && (from === nodeId || to === nodeId),
      delayMs: blocked,
    },
    command: 'net isolate',
    meaning: 'cut a node off from the other brokers and the controller; clients still reach it',
    offers: [
      {
        en: { name: 'Isolate', hint: 'Cut off from the other nodes, but not from clients' },
        zh: { name: '隔离', hint: '与其他节点断开，但客户端仍可访问' },
      },
    ],
    label: {
      en: ({ nodeId }, name) => `${capitalised(name(nodeId))} is isolated`,
      zh: ({ nodeId }, name) => `${name(nodeId)} 被隔离`,
    },
  }),

  defineFault('net.stall', {
    on: 'broker',
    parameters: {},
    effect: {
      does: 'delay',
      reaches: ({ nodeId }, { caller, purpose }) => purpose === REPLICATION && caller === nodeId,
      delayMs: blocked,
    },
    command: 'net stall',
    meaning: "block a broker's replica fetches; its heartbeats go on",
    offers: [
      {
        en: { name: 'Stall replication', hint: 'Its fetches hang, while its heartbeats go on' },
        zh: { name: '让复制停滞', hint: '副本拉取挂起，心跳照常' },
      },
    ],
    label: {
      en: ({ nodeId }) => `Broker ${nodeId}'s fetches are stalled`,
      zh: ({ nodeId }) => `Broker ${nodeId} 的副本拉取停滞`,
    },
  }),

  defineFault('net.cut', {
    on: 'link',
    parameters: {},
    effect: { does: 'delay', reaches: isAlongLink, delayMs: blocked },
    command: 'net cut',
    meaning: 'block a link',
    offers: [
      {
        en: { name: 'Cut', hint: 'Nothing gets through until the fault is cleared.', submit: 'Cut the link' },
        zh: { name: '切断', hint: '故障解除前，任何报文都无法通过。', submit: '切断链路' },
      },
    ],
    label: {
      en: (fault, name) => `Cut ${WHERE.en.link(fault, name)}`,
      zh: (fault, name) => `${WHERE.zh.link(fault, name)}断开`,
    },
  }),

  defineFault('net.delay', {
    on: 'link',
    parameters: {
      delayMs: {
        input: 'number',
        schema: wholeNumberSchema('A delay in milliseconds', 1, MAX_DELAY_MS),
        placeholder: 'ms',
        meaning: 'the delay of each message',
        label: { en: 'Delay (ms)', zh: '延迟（毫秒）' },
        initial: 500,
      },
    },
    effect: { does: 'delay', reaches: isAlongLink, delayMs: ({ delayMs }) => delayMs },
    command: 'net delay',
    meaning: 'slow a link down',
    offers: [
      {
        en: { name: 'Delay', hint: 'Every message arrives late, and in order.', submit: 'Delay the link' },
        zh: { name: '延迟', hint: '每条报文都会晚到，但顺序不变。', submit: '延迟链路' },
      },
    ],
    label: {
      en: (fault, name) => `Delay of ${fault.delayMs} ms ${WHERE.en.link(fault, name)}`,
      zh: (fault, name) => `${WHERE.zh.link(fault, name)}延迟 ${fault.delayMs} 毫秒`,
    },
  }),

  defineFault('request.drop', {
    on: 'requests',
    parameters: {
      lose: {
        input: 'choice',
        schema: z.enum(['request', 'response']),
        flags: { response: 'carry it out, and lose the response' },
      },
    },
    effect: { does: 'strike', strike: ({ lose }) => ({ lose }) },
    command: 'request drop',
    meaning: 'lose the next request, or only its response, and break its connection',
    offers: [
      {
        preset: { lose: 'request' },
        en: { name: 'Drop the request', hint: 'It is never carried out, and its connection breaks.' },
        zh: { name: '丢弃请求', hint: '请求不会被执行，连接随之断开。' },
      },
      {
        preset: { lose: 'response' },
        isUsual: true,
        en: {
          name: 'Drop the response',
          hint: 'It is carried out, but the connection breaks before the client hears.',
        },
        zh: { name: '丢弃响应', hint: '请求已被执行，但客户端收到响应前连接就断开了。' },
      },
    ],
    label: {
      en: (fault, name) =>
        `Drop ${plural(fault.count, `${fault.api} ${fault.lose}`)}` +
        `${WHERE.en.client(fault)}${WHERE.en.node(fault, name)}`,
      zh: (fault, name) =>
        `${WHERE.zh.node(fault, name)}丢弃${WHERE.zh.client(fault)} ` +
        `${fault.count} 个 ${fault.api} ${fault.lose === 'request' ? '请求' : '响应'}`,
    },
  }),

  defineFault('request.fail', {
    on: 'requests',
    parameters: { errorCode: { input: 'error', schema: z.int() } },
    effect: { does: 'strike', strike: ({ errorCode }) => ({ errorCode }) },
    command: 'request fail',
    meaning: "answer the next request with one of Kafka's errors, without carrying it out",
    offers: [
      {
        en: { name: 'Fail it', hint: 'It is answered with an error, and not carried out.' },
        zh: { name: '返回错误', hint: '请求不会被执行，直接以错误码应答。' },
      },
    ],
    label: {
      en: (fault, name) =>
        `Fail ${plural(fault.count, `${fault.api} request`)}` +
        `${WHERE.en.client(fault)}${WHERE.en.node(fault, name)} with ${errorName(fault.errorCode)}`,
      zh: (fault, name) =>
        `${WHERE.zh.node(fault, name)}以 ${errorName(fault.errorCode)} 拒绝${WHERE.zh.client(fault)} ` +
        `${fault.count} 个 ${fault.api} 请求`,
    },
  }),

  defineFault('disk.fill', {
    on: 'broker',
    parameters: {},
    effect: { does: 'impair', impairment: 'disk-full' },
    command: 'broker fill-disk',
    meaning: "fail every write to a broker's disk, until the fault is cleared",
    offers: [{ en: { name: 'Fill the disk' }, zh: { name: '写满磁盘' } }],
    label: {
      en: ({ nodeId }) => `Broker ${nodeId}'s disk is full`,
      zh: ({ nodeId }) => `Broker ${nodeId} 的磁盘已满`,
    },
  }),
] as const;
