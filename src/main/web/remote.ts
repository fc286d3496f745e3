import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Input, Method, Results } from '../../shared/api.ts';
import type { Outcome } from '../../shared/outcome.ts';
import { UserError } from '../../shared/user-error.ts';
import type { Answer, Question } from '../../shared/wire.ts';
import { isFolderLocked } from '../workbench/folder-lock.ts';
import { readAddress } from './address-file.ts';
import { http } from './http.ts';

/** Calls the workbench of the process that has a data folder open. */
export async function callRemote<M extends Method>(
  dataDir: string,
  method: M,
  input: Input<M>,
  scope?: string,
): Promise<Outcome<Results[M]>> {
  // The lock tells a live address from one that a killed process left, whose port may now be anybody's.
  if (!isFolderLocked(dataDir)) {
    throw new UserError(`No cluster is running in ${dataDir}. Start one, or name its folder with --data.`);
  }
  const question: Question = { id: 'remote', method, input, scope };
  let response: IncomingMessage;
  let body: string;
  try {
    response = await post(new URL('api', readAddress(dataDir)), JSON.stringify(question));
    body = await text(response);
  } catch (error) {
    throw new UserError(`The Brokerlab in ${dataDir} did not answer: ${(error as Error).message}.`);
  }
  if (response.statusCode !== 200) throw new UserError(body);
  return (JSON.parse(body) as Answer).outcome as Outcome<Results[M]>;
}

function post(url: URL, body: string): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    // No agent, so no proxy from the environment sees the token.
    http.request(url, { method: 'POST', agent: false }, resolve).on('error', reject).end(body);
  });
}
