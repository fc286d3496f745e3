import { stat } from 'node:fs/promises';
import type { Params } from '../../../shared/api.ts';
import type { Checkpoint, SnapshotPreview, SnapshotResults } from '../../../shared/api/snapshots.ts';
import { MAX_NAME_LENGTH } from '../../../shared/cluster/spec.ts';
import { freeName } from '../../../shared/free-name.ts';
import { failureOf } from '../../../shared/outcome.ts';
import { diffSummaries, type Difference } from '../../../shared/snapshots/diff.ts';
import { summaryOf, type Summary } from '../../../shared/snapshots/summary.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Job } from '../../runtime/job.ts';
import { Flaw, withArchive, type Archive } from '../../snapshot/archive.ts';
import { exportSnapshot } from '../../snapshot/export.ts';
import { totalBytesOf } from '../../snapshot/manifest.ts';
import { unpack } from '../../snapshot/unpack.ts';
import type { Bench, Feature } from '../feature.ts';
import type { Scope } from '../scope.ts';
import { Checkpoints } from './checkpoints.ts';

type ScopeId = string | undefined;

const previewOf = ({ summary, version, files }: Archive): SnapshotPreview => ({
  summary,
  formatVersion: version,
  sizeBytes: totalBytesOf(files),
});

/** Snapshots that users share, and checkpoints, which are snapshots that a cluster keeps for itself. */
export class Snapshots implements Feature<keyof SnapshotResults> {
  readonly #bench: Bench;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  exportSnapshot(
    { file, force, jobId }: Params<'exportSnapshot'>,
    scopeId: ScopeId,
  ): Promise<{ sizeBytes: number }> {
    const { path, name } = this.#bench.transfers.locate(file);
    return this.#bench.jobs.run(jobId, async (job) => {
      if (!force && !(await mayReplace(path)))
        throw new UserError(
          `${name} exists and is not a snapshot. Choose another name, or replace it with --force.`,
        );
      return { sizeBytes: await this.#export(scopeId, path, job) };
    });
  }

  previewSnapshot({ file }: Params<'previewSnapshot'>): Promise<SnapshotPreview> {
    const { path, name } = this.#bench.transfers.locate(file);
    return withArchive(path, name, previewOf);
  }

  importSnapshot(params: Params<'importSnapshot'>): Promise<string> {
    return this.unpackSnapshot(params, { start: true });
  }

  /** A cluster that is not started finds its ports when it first is. */
  unpackSnapshot(
    { file, name: wanted, jobId }: Params<'importSnapshot'>,
    { start }: { start: boolean },
  ): Promise<string> {
    const { clusters, jobs, scopes, transfers } = this.#bench;
    const { path, name } = transfers.locate(file);
    return jobs.run(jobId, (job) =>
      withArchive(path, name, async (archive) => {
        let isUnpacked = false;
        const fill = async (folder: string): Promise<void> => {
          await unpack(archive, folder, job);
          isUnpacked = true;
        };
        try {
          return await clusters.adopt(wanted ?? freeName(archive.summary.name, scopes.names()), fill, {
            start,
          });
        } catch (error) {
          throw isUnpacked
            ? new Flaw(`its cluster does not open (${failureOf(error).message.replace(/\.$/, '')})`)
            : error;
        }
      }),
    );
  }

  async diffSnapshots({ before, after }: Params<'diffSnapshots'>, scopeId: ScopeId): Promise<Difference[]> {
    return diffSummaries(await this.#summary(before, scopeId), await this.#summary(after, scopeId));
  }

  listCheckpoints(_: unknown, scopeId: ScopeId): Checkpoint[] {
    return this.#checkpoints(scopeId).list();
  }

  saveCheckpoint({ name, jobId }: Params<'saveCheckpoint'>, scopeId: ScopeId): Promise<Checkpoint> {
    return this.#bench.jobs.run(jobId, (job) =>
      this.#checkpoints(scopeId).add(name, (path) => this.#export(scopeId, path, job)),
    );
  }

  restoreCheckpoint({ checkpointId, jobId }: Params<'restoreCheckpoint'>, scopeId: ScopeId): Promise<null> {
    const { clusters, jobs } = this.#bench;
    const cluster = clusters.get(scopeId);
    const { path, name } = this.#checkpoints(scopeId).locate(checkpointId);
    return jobs.run(jobId, (job) =>
      withArchive(path, name, (archive) =>
        clusters.replace(cluster, (folder) => unpack(archive, folder, job)),
      ),
    );
  }

  deleteCheckpoint({ checkpointId }: Params<'deleteCheckpoint'>, scopeId: ScopeId): null {
    this.#checkpoints(scopeId).delete(checkpointId);
    return null;
  }

  close(): void {}

  #export(scopeId: ScopeId, path: string, job: Job): Promise<number> {
    const scope = this.#bench.scopes.get(scopeId);
    const scratch = this.#bench.transfers.pathOf();
    return exportSnapshot(scope.engine, { name: nameOf(scope), path, scratch, job });
  }

  #checkpoints(scopeId: ScopeId): Checkpoints {
    return new Checkpoints(this.#bench.clusters.get(scopeId).folder.checkpointsPath);
  }

  async #summary(side: Params<'diffSnapshots'>['before'], scopeId: ScopeId): Promise<Summary> {
    if (side === 'now') {
      const scope = this.#bench.scopes.get(scopeId);
      return summaryOf(nameOf(scope), Date.now(), scope.engine.state());
    }
    const { path, name } =
      'checkpointId' in side
        ? this.#checkpoints(scopeId).locate(side.checkpointId)
        : this.#bench.transfers.locate(side);
    return withArchive(path, name, ({ summary }) => summary);
  }
}

/** A lab's title can be longer than a cluster's name. */
const nameOf = (scope: Scope): string => scope.entry().name.slice(0, MAX_NAME_LENGTH);

async function mayReplace(path: string): Promise<boolean> {
  const sizeBytes = await stat(path).then(
    ({ size }) => size,
    () => 0,
  );
  return sizeBytes === 0 || withArchive(path, path, () => true).catch(() => false);
}
