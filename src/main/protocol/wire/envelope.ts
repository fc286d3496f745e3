import { ByteReader, MalformedError } from '../bytes/byte-reader.ts';
import { ErrorCode, KafkaError } from '../errors.ts';
import { ApiVersions } from '../messages/api-versions.ts';
import { Produce } from '../messages/produce.ts';
import type { Api, RequestOf } from '../api.ts';
import type { WireApi } from '../schema/define.ts';
import { int16, int32, string, type ValueOf } from '../schema/fields.ts';
import { Schema } from '../schema/schema.ts';
import type { RequestMessage, ResponseMessage } from '../transport.ts';
import { writeFrame } from './frames.ts';

/** A small request can ask for one large value millions of times. Past this, it loses its connection. */
export const MAX_RESPONSE_BYTES = 256 * 1024 * 1024;

/** These keep their old layout in flexible versions too, which only add tagged fields after them. */
const HEADER_FIELDS = { key: int16, version: int16, correlationId: int32, clientId: string.nullable() };
const REQUEST_HEADER = new Schema<ValueOf<typeof HEADER_FIELDS>>(HEADER_FIELDS, Infinity);
const HEADER_TAGS = new Schema({}, 0);

export function encodeRequest(message: RequestMessage): Buffer[] {
  const { version, correlationId, clientId, body } = message;
  const api = wireApi(message.api, version);
  return writeFrame((out) => {
    REQUEST_HEADER.write(out, { key: api.key, version, correlationId, clientId }, 0);
    if (version >= api.flexibleFrom) HEADER_TAGS.write(out, {}, 0);
    api.request.write(out, body, version);
  });
}

/** Throws a KafkaError for a frame that we cannot serve. */
export function decodeRequest(
  frame: Buffer,
  served: readonly WireApi[],
): RequestMessage & { readonly tooNew?: true } {
  const input = new ByteReader(frame);
  const { key, version, correlationId, clientId } = REQUEST_HEADER.read(input, 0);
  // A client cannot know our versions before it asks, so this one question is always answered (KIP-511).
  if (key === ApiVersions.key && version > ApiVersions.maxVersion) {
    const body = ApiVersions.completeRequest({});
    return { api: ApiVersions, version: 0, correlationId, clientId, body, tooNew: true };
  }
  const api = wireApi(
    served.find((each) => each.key === key),
    version,
  );
  if (version >= api.flexibleFrom) HEADER_TAGS.read(input, 0);
  return { api, version, correlationId, clientId, body: api.request.read(input, version) };
}

export function encodeResponse(message: ResponseMessage): Buffer[] {
  const { version, correlationId, body } = message;
  const api = wireApi(message.api, version);
  return writeFrame((out) => {
    out.int32(correlationId);
    if (hasResponseTags(api, version)) HEADER_TAGS.write(out, {}, 0);
    api.response.write(out, body, version);
  }, MAX_RESPONSE_BYTES);
}

/** A response does not say what it is, so it takes its request to read it. */
export function decodeResponse(frame: Buffer, request: Omit<ResponseMessage, 'body'>): ResponseMessage {
  const { version, correlationId } = request;
  const api = wireApi(request.api, version);
  const input = new ByteReader(frame);
  if (input.int32() !== correlationId) throw new MalformedError('A response is out of order.');
  if (hasResponseTags(api, version)) HEADER_TAGS.read(input, 0);
  const tooNew =
    api === ApiVersions && new ByteReader(frame, input.position).int16() === ErrorCode.UNSUPPORTED_VERSION;
  return { api, version, correlationId, body: api.response.read(input, tooNew ? 0 : version) };
}

/** Requests between the cluster's own nodes have no wire form. */
export const isWireApi = (api: Api): api is WireApi => 'flexibleFrom' in api;

export function expectsResponse({ api, body }: RequestMessage): boolean {
  return api !== Produce || (body as RequestOf<typeof Produce>).acks !== 0;
}

/** Whether the codec refused a message, which costs that connection and nothing else. */
export function refused(work: () => void): boolean {
  try {
    work();
    return false;
  } catch (error) {
    if (error instanceof KafkaError) return true;
    throw error;
  }
}

/** ApiVersions keeps the oldest header, so that a client can read it before they agree on anything. */
function hasResponseTags(api: WireApi, version: number): boolean {
  return version >= api.flexibleFrom && api !== ApiVersions;
}

function wireApi(api: Api | undefined, version: number): WireApi {
  if (api && isWireApi(api) && version >= api.minVersion && version <= api.maxVersion) return api;
  throw new KafkaError(
    ErrorCode.UNSUPPORTED_VERSION,
    `Version ${version} of ${api?.name ?? 'that request'} is not served.`,
  );
}
