import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { failureOf } from '../../shared/outcome.ts';
import { writeWholeFile } from '../runtime/whole-file.ts';
import type { Transfers } from '../workbench/transfers.ts';
import { reply, type Reply } from './page.ts';

/** A page puts a file that its user chose, or gets one that was made for it, once. Only a refusal is returned. */
export async function transfer(
  transfers: Transfers,
  transferId: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<Reply | undefined> {
  if (!z.uuid().safeParse(transferId).success) return reply(404, 'There is no such file.');
  const path = transfers.pathOf(transferId);
  if (request.method === 'PUT') {
    return writeWholeFile(path, request).then(
      () => reply(200, ''),
      (error: unknown) => reply(500, failureOf(error).message),
    );
  }
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) return reply(404, 'There is no such file.');
  // Always a download: an exported report is a page, which must not run beside the app.
  const { headers } = reply(200, '', 'application/octet-stream');
  response.writeHead(200, { ...headers, 'content-length': file.size, 'content-disposition': 'attachment' });
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), response);
  await transfers.discard(transferId);
  return undefined;
}
