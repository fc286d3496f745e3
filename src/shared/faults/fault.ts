import { z } from 'zod';
import type { FaultKind } from './declaration.ts';
import { FAULT_KINDS } from './kinds.ts';
import type { LinkEnd, Route } from './reach.ts';

const [first, ...others] = FAULT_KINDS;

export const faultSchema = z.discriminatedUnion('type', [
  first.schema,
  ...others.map(({ schema }) => schema),
]);

/** A fault that stays in force until it is cleared or used up. */
export type Fault = z.output<typeof faultSchema>;

/** Each kind, for code that treats them all alike. */
export const KIND_BY_TYPE = Object.fromEntries<unknown>(
  FAULT_KINDS.map((kind) => [kind.type, kind]),
) as Record<Fault['type'], FaultKind<Fault> & { type: Fault['type'] }>;

/** Those that `net.heal` clears. */
export const isOfNetwork = ({ type }: Fault): boolean => KIND_BY_TYPE[type].effect.does !== 'impair';

/** Whether the fault blocks or delays one direction of a connection. */
export function affects(fault: Fault, route: Route): boolean {
  const { effect } = KIND_BY_TYPE[fault.type];
  return effect.does === 'delay' && effect.reaches(fault, route);
}

/** What it adds to each message that it affects: Infinity if it blocks them. */
export function delayMsOf(fault: Fault): number {
  const { effect } = KIND_BY_TYPE[fault.type];
  return effect.does === 'delay' ? effect.delayMs(fault) : 0;
}

/** Whether the fault names this node or client. */
export function isOn(fault: Fault, end: LinkEnd): boolean {
  if ('from' in fault) return fault.from === end || fault.to === end;
  return fault.nodeId === end || ('clientId' in fault && fault.clientId === end);
}
