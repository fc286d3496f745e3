import type { Api, Shapes } from '../api.ts';
import { ByteReader, MalformedError } from '../bytes/byte-reader.ts';
import { ByteWriter } from '../bytes/byte-writer.ts';
import type { DraftOf, Fields, ValueOf } from './fields.ts';
import { Schema } from './schema.ts';

interface Versioned {
  readonly name: string;
  /** The first and the last that we serve. */
  readonly versions: readonly [number, number];
  readonly flexibleFrom?: number;
}

/** An API that can also travel over a socket. */
export interface WireApi<S extends Shapes = Shapes> extends Api<S> {
  /** What ApiVersions gives as the lowest version. */
  readonly advertisedMinVersion: number;
  /** Infinity if no version is flexible. */
  readonly flexibleFrom: number;
  readonly request: Schema<S['request'], S['requestDraft']>;
  readonly response: Schema<S['response'], S['responseDraft']>;
  reject(request: S['request'], errorCode: number, errorMessage?: string): S['responseDraft'];
}

interface ApiDefinition<Request extends Fields, Response extends Fields> extends Versioned {
  readonly key: number;
  readonly advertisedMinVersion?: number;
  readonly request: Request;
  readonly response: Response;
  /** It does not know the version, so it fills in the error wherever any version has a place for it. */
  reject(request: ValueOf<Request>, errorCode: number, errorMessage?: string): NoInfer<DraftOf<Response>>;
}

export function defineApi<Request extends Fields, Response extends Fields>(
  definition: ApiDefinition<Request, Response>,
): WireApi<{
  request: ValueOf<Request>;
  requestDraft: DraftOf<Request>;
  response: ValueOf<Response>;
  responseDraft: DraftOf<Response>;
}> {
  const { name, key, versions, flexibleFrom = Infinity, reject } = definition;
  const request = new Schema<ValueOf<Request>, DraftOf<Request>>(definition.request, flexibleFrom);
  const response = new Schema<ValueOf<Response>, DraftOf<Response>>(definition.response, flexibleFrom);
  return {
    name,
    key,
    minVersion: versions[0],
    maxVersion: versions[1],
    advertisedMinVersion: definition.advertisedMinVersion ?? versions[0],
    flexibleFrom,
    request,
    response,
    completeRequest: (draft) => request.complete(draft),
    completeResponse: (draft) => response.complete(draft),
    reject,
  };
}

/** A struct that stands alone after an int16 version, such as a subscription or an internal topic's value. */
export interface VersionedStruct<Value, Draft> {
  readonly name: string;
  readonly minVersion: number;
  readonly maxVersion: number;
  readonly fields: Fields;
  /** By default in the newest version. */
  encode(draft: Draft, version?: number): Buffer;
  /** A version newer than ours is read as our newest, since they only add fields. Throws MalformedError. */
  decode(bytes: Buffer): Value;
}

export function defineStruct<F extends Fields>(
  definition: Versioned & { readonly fields: F },
): VersionedStruct<ValueOf<F>, DraftOf<F>> {
  const { name, fields, versions, flexibleFrom = Infinity } = definition;
  const [minVersion, maxVersion] = versions;
  const schema = new Schema<ValueOf<F>, DraftOf<F>>(fields, flexibleFrom);
  return {
    name,
    minVersion,
    maxVersion,
    fields,
    encode(draft, version = maxVersion) {
      const out = new ByteWriter();
      out.int16(version);
      schema.write(out, schema.complete(draft), version);
      return out.toBuffer();
    },
    decode(bytes) {
      const input = new ByteReader(bytes);
      const version = input.int16();
      if (version < minVersion) throw new MalformedError(`${name} has no version ${version}.`);
      return schema.read(input, Math.min(version, maxVersion));
    },
  };
}
