import { z } from 'zod';
import type { Input, Method } from '../../shared/api.ts';
import { NEXT_STATE, type Answer, type Question } from '../../shared/wire.ts';
import type { Workbench } from './workbench.ts';

const questionSchema = z.object({
  id: z.string(),
  method: z.string(),
  input: z.unknown(),
  scope: z.string().optional(),
});
const wishSchema = z.object({ seen: z.number(), now: z.boolean() }).catch({ seen: 0, now: false });

/** Turns a question's text into its answer's, for every host. `left` says that the asker has gone. */
export async function answer(workbench: Workbench, text: string, left?: AbortSignal): Promise<string> {
  const reply = (message: Answer): string => JSON.stringify(message);
  let question: Question;
  try {
    question = questionSchema.parse(JSON.parse(text));
  } catch {
    const failure = { message: 'A question is a JSON object with an id, a method and an input.' };
    return reply({ id: '', outcome: { ok: false, failure } });
  }
  const { id, method, input, scope } = question;
  if (method !== NEXT_STATE) {
    return reply({ id, outcome: await workbench.call(method as Method, input as Input<Method>, scope) });
  }
  const value = await workbench.scopes.states(scope).next(wishSchema.parse(input), left);
  return reply({ id, outcome: { ok: true, value } });
}
