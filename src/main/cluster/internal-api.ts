import type { Api } from '../protocol/api.ts';

export type InternalApi<Request, Response> = Api<{
  request: Request;
  requestDraft: Request;
  response: Response;
  responseDraft: Response;
}>;

/** The key of every request that passes only between the cluster's own nodes, and so has no wire form. */
export const INTERNAL_KEY = -1;

export function internalApi<Request, Response>(
  name: string,
  reject: (request: Request, errorCode: number) => Response,
): InternalApi<Request, Response> {
  return {
    name,
    key: INTERNAL_KEY,
    minVersion: 0,
    maxVersion: 0,
    completeRequest: (request) => request,
    completeResponse: (response) => response,
    reject,
  };
}
