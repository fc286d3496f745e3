import type { Params } from '../../shared/api.ts';
import type { ExportResult, ImportPlan, RecordFileResults } from '../../shared/api/record-files.ts';
import { UserError } from '../../shared/user-error.ts';
import { OPERATOR_HOST } from '../cluster/cluster.ts';
import { Export } from '../record-files/export.ts';
import { fetchedTopic } from '../record-files/fetched-topic.ts';
import { Import } from '../record-files/import.ts';
import { RecordFile } from '../record-files/reader.ts';
import { settle } from '../record-files/settle.ts';
import { writeWholeFile } from '../runtime/whole-file.ts';
import { logSource } from '../world/records/log-source.ts';
import type { BatchSource } from '../world/records/source.ts';
import { ScopeClient } from './clients.ts';
import type { Bench, Feature } from './feature.ts';
import type { Scope } from './scope.ts';

type ScopeId = string | undefined;

/** A person is waiting for the preview. */
const CALL_TIMEOUT_MS = 10_000;

export class RecordFiles implements Feature<keyof RecordFileResults> {
  readonly #bench: Bench;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  exportRecords(
    { file, jobId, ...options }: Params<'exportRecords'>,
    scopeId: ScopeId,
  ): Promise<ExportResult> {
    const { path } = this.#bench.transfers.locate(file);
    const scope = this.#bench.scopes.get(scopeId);
    return this.#bench.jobs.run(jobId, async (job) => {
      using client = scope.endpoint && new ScopeClient(scope, 'read', OPERATOR_HOST);
      const source = client ? await settle(fetchedTopic(client, options.topic), job.signal) : filesOf(scope);
      const work = new Export(source, options);
      await writeWholeFile(path, work.file(job));
      return work.result;
    });
  }

  previewRecords(params: Params<'previewRecords'>, scopeId: ScopeId): Promise<ImportPlan> {
    return this.#import('preview', params, scopeId);
  }

  importRecords(params: Params<'importRecords'>, scopeId: ScopeId): Promise<ImportPlan> {
    return this.#import('run', params, scopeId);
  }

  close(): void {}

  #import(
    step: 'preview' | 'run',
    { file, jobId, ...options }: Params<'importRecords'>,
    scopeId: ScopeId,
  ): Promise<ImportPlan> {
    const scope = this.#bench.scopes.get(scopeId);
    return this.#bench.jobs.run(jobId, async (job) => {
      using own = new ScopeClient(scope, step === 'run' ? 'write' : 'read', OPERATOR_HOST);
      const state = scope.state();
      if (state.phase === 'open' && state.clock.paused)
        throw new UserError('The clock is paused. Resume it to import.');
      const settings = { ...own.settings, 'default.api.timeout.ms': String(CALL_TIMEOUT_MS) };
      return await RecordFile.with(this.#bench.transfers.locate(file), (opened) =>
        new Import({ environment: own.environment, settings }, opened, options, job)[step](),
      );
    });
  }
}

/** Needs no running broker or clock, and leaves a lab's run as it is. */
function filesOf(scope: Scope): BatchSource {
  const { engine } = scope;
  const source = logSource(engine.cluster);
  return {
    ...source,
    open(topic, partition) {
      if (scope.engine !== engine) throw new UserError('The cluster was closed meanwhile.');
      return source.open(topic, partition);
    },
  };
}
