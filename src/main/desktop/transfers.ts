import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

/** Hands a page's upload or download to the worker's web host, as a stream in either direction. */
export async function relay({ method, body }: Request, to: URL): Promise<Response> {
  const outgoing = httpRequest(to, { method, agent: false });
  const [[incoming]] = await Promise.all([
    once(outgoing, 'response') as Promise<[IncomingMessage]>,
    pipeline(body ?? [], outgoing),
  ]);
  return new Response(Readable.toWeb(incoming) as ReadableStream, {
    status: incoming.statusCode ?? 500,
    headers: incoming.headers as Record<string, string>,
  });
}
