/** A draft may leave out the fields that have a default; the complete form has every field. */
export interface Shapes {
  request: unknown;
  requestDraft: unknown;
  response: unknown;
  responseDraft: unknown;
}

/** One kind of request with its response. */
export interface Api<S extends Shapes = Shapes> {
  /** Kafka's name for it, such as `Produce`. */
  readonly name: string;
  readonly key: number;
  readonly minVersion: number;
  readonly maxVersion: number;
  /** Fills in the defaults, in place. */
  completeRequest(draft: S['requestDraft']): S['request'];
  completeResponse(draft: S['responseDraft']): S['response'];
  /** The response that refuses the whole request with one error. */
  reject(request: S['request'], errorCode: number, errorMessage?: string): S['responseDraft'];
}

export type RequestOf<A extends Api> = ReturnType<A['completeRequest']>;
export type RequestDraftOf<A extends Api> = Parameters<A['completeRequest']>[0];
export type ResponseOf<A extends Api> = ReturnType<A['completeResponse']>;
export type ResponseDraftOf<A extends Api> = Parameters<A['completeResponse']>[0];
