import { z } from 'zod';
import { nodeIdSchema as nodeId, wholeNumberSchema } from '../cluster/spec.ts';
import type { Bilingual } from '../words.ts';
import type { LinkEnd, Route } from './reach.ts';

const linkEnd = z.union([nodeId, z.string().min(1, "A link's end needs a name.")]);

/** What a fault can be put on, with the fields that say which one. */
const TARGETS = {
  /** A broker or the controller. */
  node: { nodeId },
  broker: { nodeId },
  link: { from: linkEnd, to: linkEnd, bothWays: z.boolean().default(true) },
  requests: {
    /** Kafka's name for the request, such as `Produce`. */
    api: z.string(),
    /** By default, whichever node gets one first. */
    nodeId: nodeId.optional(),
    /** By default, any client's request. Brokers' own requests are caught only by name, as `broker-1`. */
    clientId: z.string().optional(),
    count: wholeNumberSchema('The count of requests', 1).default(1),
  },
};

export type Target = keyof typeof TARGETS;
export type TargetFields<On extends Target> = {
  [Each in Target]: z.output<z.ZodObject<(typeof TARGETS)[Each]>>;
}[On];

/** A field of a fault's own, and how a user is asked for it. `meaning` is the command line's help. */
export type Parameter =
  | {
      input: 'number';
      schema: z.ZodNumber;
      placeholder: string;
      meaning: string;
      label: Bilingual;
      initial: number;
    }
  | { input: 'error'; schema: z.ZodInt }
  /** The first value is the command line's default, and each other one is a flag. On the page, an offer presets it. */
  | { input: 'choice'; schema: z.ZodEnum; flags: Record<string, string> };

/** What becomes of a request that a fault catches. Losing either breaks the connection, as on TCP. */
export interface Strike {
  lose?: 'request' | 'response';
  errorCode?: number;
}

/** A state of a broker's machine. The cluster has a table of how each is brought about. */
export type Impairment = 'disk-full';

type Effect<Fault, On extends Target> =
  /** Each message on the routes that it reaches is late by `delayMs`, and blocked if that is Infinity. */
  | { does: 'delay'; reaches(fault: Fault, route: Route): boolean; delayMs(fault: Fault): number }
  | (On extends 'requests' ? { does: 'strike'; strike(fault: Fault): Strike } : never)
  | (On extends 'broker' ? { does: 'impair'; impairment: Impairment } : never);

/** One way in which the page offers a fault: an item of a menu, or a choice in a dialog. */
export interface Offer<Values = object> extends Bilingual<{ name: string; hint?: string; submit?: string }> {
  preset?: Partial<Values>;
  /** Chosen when its dialog opens, in place of the first. */
  isUsual?: true;
}

/** A kind of fault, whole. Its schema, command, menu item or form, wording and published type follow from this. */
export interface FaultKind<Fault = never, On extends Target = Target, Own = Record<string, Parameter>> {
  on: On;
  parameters: Own;
  effect: Effect<Fault, On>;
  /** What follows `brokerlab`. */
  command: `${'net' | 'request' | 'broker'} ${string}`;
  /** For the command's help and the library's types. */
  meaning: string;
  offers: Offer<Fault>[];
  /** The fault in a few words, for lists and the timeline. */
  label: {
    en(fault: Fault, name: (end: LinkEnd) => string): string;
    zh(fault: Fault, name: (end: LinkEnd) => string): string;
  };
}

type Parameters = Record<string, Parameter>;
type SchemasOf<Own extends Parameters> = { [Name in keyof Own]: Own[Name]['schema'] };
type FieldsOf<On extends Target, Own extends Parameters> = TargetFields<On> & {
  [Name in keyof Own]: z.output<Own[Name]['schema']>;
};

export function defineFault<Type extends string, On extends Target, Own extends Parameters>(
  type: Type,
  kind: { on: On; parameters: Own } & NoInfer<FaultKind<FieldsOf<On, Own>, On, Own>>,
) {
  const own = Object.entries(kind.parameters).map(([name, { schema }]) => [name, schema]);
  const shape = { type: z.literal(type), ...TARGETS[kind.on], ...Object.fromEntries(own) } as {
    type: z.ZodLiteral<Type>;
  } & (typeof TARGETS)[On] &
    SchemasOf<Own>;
  return { ...kind, type, schema: z.strictObject(shape) };
}
