import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import type { Params } from '../../../shared/api.ts';
import { mirrorSpecSchema, type MirrorResults, type MirrorView } from '../../../shared/api/mirrors.ts';
import type { CopyReport } from '../../../shared/mirror/copy.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Copy } from '../../client/mirror/copy.ts';
import { Side } from '../../client/mirror/side.ts';
import { usersTopics } from '../../client/mirror/topics.ts';
import { endpointOf } from '../clients.ts';
import { MIRRORS_FILE } from '../feature-table.ts';
import type { Bench, Feature } from '../feature.ts';
import { JsonFile } from '../json-file.ts';
import type { Intent, Scope } from '../scope.ts';
import { Bridge } from './bridge.ts';
import { KeptMirror } from './kept-mirror.ts';

const SUPERVISION_MS = 500;

const savedSchema = z.object({
  mirrors: z.array(z.object({ id: z.uuid(), spec: mirrorSpecSchema, isWanted: z.boolean() })).default([]),
});

/** What joins two scopes: mirrors that last, and copies that are made once. */
export class Mirrors implements Feature<keyof MirrorResults> {
  readonly #bench: Bench;
  readonly #file: JsonFile<z.output<typeof savedSchema>>;
  readonly #mirrors = new Map<string, KeptMirror>();
  readonly #timer: NodeJS.Timeout;
  /** Each is a target's id and a topic that a copy is filling there. */
  readonly #filling = new Set<string>();

  constructor(bench: Bench) {
    this.#bench = bench;
    this.#file = new JsonFile(join(bench.dataDir, MIRRORS_FILE), savedSchema);
    for (const { id, spec, isWanted } of this.#file.value.mirrors)
      this.#mirrors.set(id, new KeptMirror(id, spec, isWanted, bench.scopes));
    this.#stopOrphans();
    bench.scopes.removed.listen(() => this.#stopOrphans());
    this.#timer = setInterval(
      () => this.#mirrors.forEach((mirror) => void mirror.supervise()),
      SUPERVISION_MS,
    );
  }

  listMirrors(): MirrorView[] {
    return [...this.#mirrors.values()].map((mirror) => mirror.view());
  }

  async createMirror(spec: Params<'createMirror'>): Promise<string> {
    const mirror = new KeptMirror(randomUUID(), spec, false, this.#bench.scopes);
    this.#mirrors.set(mirror.id, mirror);
    try {
      await this.startMirror(mirror);
    } catch (error) {
      this.#mirrors.delete(mirror.id);
      this.#save();
      throw error;
    }
    return mirror.id;
  }

  async startMirror({ id }: Params<'startMirror'>): Promise<null> {
    const mirror = this.#get(id);
    await Promise.all([this.#open(mirror.spec.from), this.#open(mirror.spec.to)]);
    this.#checkAlone(mirror);
    await mirror.start();
    return this.#save();
  }

  async stopMirror({ id }: Params<'stopMirror'>): Promise<null> {
    await this.#get(id).stop();
    return this.#save();
  }

  async crashMirror({ id }: Params<'crashMirror'>): Promise<null> {
    await this.#get(id).crash();
    return this.#save();
  }

  async deleteMirror({ id }: Params<'deleteMirror'>): Promise<null> {
    await this.#get(id).stop();
    this.#mirrors.delete(id);
    return this.#save();
  }

  async listCopyableTopics({ from }: Params<'listCopyableTopics'>): Promise<string[]> {
    const endpoint = endpointOf(await this.#open(from), 'read');
    using bridge = new Bridge();
    return [...usersTopics(await bridge.run(new Side(bridge.end(endpoint)).metadata())).keys()].sort();
  }

  previewCopy(params: Params<'previewCopy'>): Promise<CopyReport> {
    return this.#copy(params, 'read');
  }

  async copyTopics(params: Params<'copyTopics'>): Promise<CopyReport> {
    const keys = params.topics.map((topic) => `${params.to} ${topic}`);
    if (keys.some((key) => this.#filling.has(key)))
      throw new UserError('Another copy is writing one of those topics to that cluster.');
    for (const key of keys) this.#filling.add(key);
    try {
      return await this.#copy(params, 'write');
    } finally {
      for (const key of keys) this.#filling.delete(key);
    }
  }

  /** Those that ran are still saved as wanted, and go on at the next launch. */
  async close(): Promise<void> {
    clearInterval(this.#timer);
    await Promise.all([...this.#mirrors.values()].map((mirror) => mirror.stop()));
  }

  #copy({ from, to, jobId, ...options }: Params<'copyTopics'>, intent: Intent): Promise<CopyReport> {
    return this.#bench.jobs.run(jobId, async (job) => {
      const source = endpointOf(await this.#open(from), 'read');
      const target = endpointOf(await this.#open(to), intent);
      using bridge = new Bridge();
      const copy = new Copy(bridge.end(source), bridge.end(target), options);
      return await bridge.carry(copy, intent === 'read' ? copy.preview() : copy.run(), job);
    });
  }

  /** Or it would take up with the next cluster to get the deleted one's id. */
  #stopOrphans(): void {
    const { scopes } = this.#bench;
    const orphans = [...this.#mirrors.values()].filter(
      ({ isWanted, spec }) => isWanted && !(scopes.has(spec.from) && scopes.has(spec.to)),
    );
    for (const mirror of orphans) void mirror.stop();
    if (orphans.length > 0) this.#save();
  }

  /** Two that gave a topic the same name would each write all of it. */
  #checkAlone({ id, spec }: KeptMirror): void {
    const routeOf = ({ from, to, identity, sourceAlias }: KeptMirror['spec']): string =>
      JSON.stringify([from, to, identity || sourceAlias]);
    for (const other of this.#mirrors.values())
      if (other.id !== id && other.isWanted && routeOf(other.spec) === routeOf(spec))
        throw new UserError(
          'Another mirror joins those clusters under the same names. Stop it first, or choose another alias.',
        );
  }

  async #open(id: string): Promise<Scope> {
    const { scopes, connections, clusters } = this.#bench;
    await clusters.settled;
    if (scopes.get(id).entry().kind === 'remote') await connections.openConnection({}, id);
    return scopes.get(id);
  }

  #get(id: string): KeptMirror {
    const mirror = this.#mirrors.get(id);
    if (!mirror) throw new UserError('That mirror is no longer there.');
    return mirror;
  }

  #save(): null {
    const mirrors = [...this.#mirrors.values()].map(({ id, spec, isWanted }) => ({ id, spec, isWanted }));
    this.#file.update({ mirrors });
    return null;
  }
}
