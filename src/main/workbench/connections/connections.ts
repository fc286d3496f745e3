import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Params } from '../../../shared/api.ts';
import type { ConnectionResults } from '../../../shared/api/connections.ts';
import { connectionSchema, secretsSchema, type Secrets } from '../../../shared/connections/connection.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Admin } from '../../client/admin/admin.ts';
import { addressOf } from '../../protocol/transport.ts';
import { DATABASE_FILES } from '../../world/saved/capture.ts';
import type { Feature } from '../feature.ts';
import { JsonFile } from '../json-file.ts';
import { LiveProcess } from '../live-process.ts';
import type { Scopes } from '../scopes.ts';
import { Turns } from '../turns.ts';
import { Connection } from './connection.ts';
import { endpointFor, isSameDestination, needsSecrets } from './endpoint.ts';
import type { Keychain } from './keychain.ts';

const savedSchema = z.object({
  /** An id is also the name of a folder. */
  id: z.string().regex(/^connection-[\da-f-]+$/),
  spec: connectionSchema,
  /** The secrets, as the keychain encrypted them. */
  sealed: z.string().optional(),
});
const fileSchema = z.object({ connections: z.array(savedSchema).default([]) });

type Saved = z.output<typeof savedSchema>;
type Draft = Params<'saveConnection'>;

/** The connections of one data folder. None is opened until the user chooses it, and each starts locked. */
export class Connections implements Feature<keyof ConnectionResults> {
  readonly #dataDir: string;
  readonly #scopes: Scopes;
  readonly #keychain: Keychain;
  readonly #file: JsonFile<z.output<typeof fileSchema>>;
  /** Each has its own, so that a cluster which does not answer holds up no other. */
  readonly #turns = new Map<string, Turns>();

  constructor(dataDir: string, scopes: Scopes, keychain: Keychain) {
    this.#dataDir = dataDir;
    this.#scopes = scopes;
    this.#keychain = keychain;
    this.#file = JsonFile.orAfresh(join(dataDir, 'connections.json'), fileSchema);
    for (const { id, spec } of this.#saved) scopes.add(new Connection(id, spec, scopes));
  }

  async testConnection(draft: Draft): Promise<ConnectionResults['testConnection']> {
    const { bootstrapServers, dialFrom } = await endpointFor(draft.spec, await this.#secretsFor(draft));
    const { REMOTE_TIMEOUTS } = await import('../../world/remote/remote-cluster.ts');
    const host = new LiveProcess('test');
    const { process, random } = host;
    const describe = (servers: string) => {
      const settings = { ...REMOTE_TIMEOUTS, 'bootstrap.servers': servers, 'client.id': 'brokerlab' };
      return host.run(new Admin({ process, random, dial: dialFrom(process) }, settings).describeCluster());
    };
    try {
      const { brokers } = await describe(bootstrapServers);
      // Brokers often advertise addresses that only their own network can reach.
      await describe(brokers.map(addressOf).join());
      return { brokerCount: brokers.length };
    } finally {
      host[Symbol.dispose]();
    }
  }

  saveConnection(draft: Draft): Promise<string> {
    const { id = `connection-${randomUUID()}`, spec } = draft;
    return this.#inTurn(id, async () => {
      const secrets = await this.#secretsFor(draft);
      // It throws if a secret is missing, or a certificate cannot be read.
      await endpointFor(spec, secrets);
      const sealed = secrets && (await this.#keychain.seal(JSON.stringify(secrets)));
      if (this.#scopes.isNameTaken(spec.name, id))
        throw new UserError(`There is a cluster named ${spec.name} already.`);
      const others = new Map(this.#saved.map((each) => [each.id, each]));
      this.#file.update({ connections: [...others.set(id, { id, spec, sealed }).values()] });
      if (draft.id !== undefined) await this.#get(id).close();
      this.#scopes.add(Object.assign(new Connection(id, spec, this.#scopes), { secrets }));
      return id;
    });
  }

  describeConnection(_: unknown, id: string | undefined): ConnectionResults['describeConnection'] {
    const { spec, secrets } = this.#get(id);
    return { spec, secrets: this.#sealedOf(id) ? 'keychain' : secrets ? 'memory' : 'none' };
  }

  openConnection(_: unknown, id: string | undefined): Promise<null> {
    return this.#change(id, (connection) => {
      const folder = this.#folderOf(connection);
      mkdirSync(folder, { recursive: true });
      return connection.open(join(folder, DATABASE_FILES.world), () => this.#secretsOf(connection));
    });
  }

  closeConnection(_: unknown, id: string | undefined): Promise<null> {
    return this.#change(id, (connection) => connection.close());
  }

  lockConnection({ locked }: Params<'lockConnection'>, id: string | undefined): Promise<null> {
    return this.#change(id, (connection) => connection.setLocked(locked));
  }

  deleteConnection(_: unknown, id: string | undefined): Promise<null> {
    return this.#change(id, async (connection) => {
      await connection.close();
      this.#file.update({ connections: this.#saved.filter((each) => each.id !== id) });
      this.#scopes.remove(connection.id);
      rmSync(this.#folderOf(connection), { recursive: true, force: true });
    });
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#saved.map(({ id }) => this.closeConnection({}, id)));
  }

  get #saved(): Saved[] {
    return this.#file.value.connections;
  }

  #get(id: string | undefined): Connection {
    const scope = this.#scopes.get(id);
    if (scope instanceof Connection) return scope;
    throw new UserError('Only a connection to a real cluster can do that.');
  }

  #folderOf({ id }: Connection): string {
    return join(this.#dataDir, 'connections', id);
  }

  #sealedOf(id: string | undefined): string | undefined {
    return this.#saved.find((each) => each.id === id)?.sealed;
  }

  async #secretsOf(connection: Connection): Promise<Secrets | undefined> {
    const sealed = connection.secrets ? undefined : this.#sealedOf(connection.id);
    const text = sealed && (await this.#keychain.unseal(sealed));
    if (text) connection.secrets = secretsSchema.parse(JSON.parse(text));
    return connection.secrets;
  }

  async #secretsFor({ id, spec, secrets }: Draft): Promise<Secrets | undefined> {
    const before = id === undefined ? undefined : this.#get(id);
    if (!needsSecrets(spec)) return undefined;
    const kept = before && isSameDestination(before.spec, spec) ? await this.#secretsOf(before) : undefined;
    const given = Object.entries(secrets).filter(([, value]) => value !== '');
    return { ...secrets, ...kept, ...Object.fromEntries(given) };
  }

  async #change(id: string | undefined, step: (connection: Connection) => Promise<void>): Promise<null> {
    await this.#inTurn(this.#get(id).id, () => step(this.#get(id)));
    return null;
  }

  #inTurn<T>(id: string, step: () => Promise<T>): Promise<T> {
    const turns = this.#turns.get(id) ?? new Turns();
    this.#turns.set(id, turns);
    return turns.take(step);
  }
}
