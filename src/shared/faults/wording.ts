import { CONTROLLER_ID } from '../cluster/spec.ts';
import { spaced } from '../format.ts';
import { outsideParty } from '../traffic.ts';
import { defineWords, type Language } from '../words.ts';
import { KIND_BY_TYPE, type Fault } from './fault.ts';
import type { LinkEnd } from './reach.ts';

const WORDS = defineWords(
  {
    controller: 'the controller',
    outside: 'outside clients',
    clients: 'all clients',
    broker: (id: number) => `broker ${id}`,
    unnamed: 'a client with no id',
  },
  {
    controller: '控制器',
    outside: '外部客户端',
    clients: '所有客户端',
    broker: (id) => `Broker ${id}`,
    unnamed: '未命名的客户端',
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
  const label = KIND_BY_TYPE[fault.type].label[language](fault, (end) => nameOfEnd(end, language));
  return language === 'zh' ? spaced(label) : label;
}
