import { z } from 'zod';
import { parseJson } from '../../shared/json.ts';

const packedSchema = z.object({
  thrown: z.string().optional(),
  stack: z.string().optional(),
  described: z.string().optional(),
  json: z.string().optional(),
  bytes: z.string().optional(),
});

const reportSchema = z.object({
  answers: z.custom<unknown[]>(Array.isArray),
  /** The line that gave an answer, by its index, where that differs from the answer before. 0 is unknown. */
  lines: z.custom<Record<number, unknown>>((lines) => typeof lines === 'object' && lines !== null),
  logs: z.array(z.string()).max(100),
  /** The loop that turned most often in the last call, or 0. */
  loopLine: z.number(),
});

/** The names that the code defines, and the source of its main function. */
export const loadedSchema = z.tuple([z.array(z.string()), z.string()]);

/** What the harness tells of one slice. */
export type Report = z.output<typeof reportSchema>;
export type Packed = z.output<typeof packedSchema>;

/** The user's code shares the harness's prototypes, and can make it say anything. */
export function readReport(json: string): Report {
  return reportSchema.safeParse(parseJson(json)).data ?? { answers: [], lines: {}, logs: [], loopLine: 0 };
}

/** Small whole numbers, text and null cross as they are. All else is packed. */
export function asPacked(answer: unknown): Packed | undefined {
  return typeof answer === 'object' && answer !== null
    ? (packedSchema.safeParse(answer).data ?? {})
    : undefined;
}

export function unpack({ json, bytes }: Packed): unknown {
  if (bytes !== undefined) return Buffer.from(bytes === '' ? [] : bytes.split(',').map(Number));
  return json === undefined ? undefined : parseJson(json);
}

export function describePlain(answer: unknown): string {
  return typeof answer === 'string' ? `the text ${JSON.stringify(answer)}` : String(answer);
}
