import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Checkpoint } from '../../../shared/api/snapshots.ts';
import { UserError } from '../../../shared/user-error.ts';
import { JsonFile } from '../json-file.ts';

const indexSchema = z.object({
  checkpoints: z
    .array(z.object({ checkpointId: z.uuid(), name: z.string(), takenAtMs: z.int(), sizeBytes: z.int() }))
    .default([]),
});

/** One cluster's folder of checkpoints: ordinary snapshots, and an index of their names. */
export class Checkpoints {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  list(): Checkpoint[] {
    return this.#index().value.checkpoints;
  }

  locate(checkpointId: string): { path: string; name: string } {
    const checkpoint = this.list().find((each) => each.checkpointId === checkpointId);
    if (!checkpoint) throw new UserError('That checkpoint is no longer there.');
    return { path: this.#pathOf(checkpointId), name: checkpoint.name };
  }

  /** `write` makes the file, and returns its size. */
  async add(name: string, write: (path: string) => Promise<number>): Promise<Checkpoint> {
    if (this.list().some((other) => other.name === name))
      throw new UserError(`There is a checkpoint named ${name} already.`);
    const [checkpointId, takenAtMs] = [randomUUID(), Date.now()];
    mkdirSync(this.#folder, { recursive: true });
    const checkpoint = { checkpointId, name, takenAtMs, sizeBytes: await write(this.#pathOf(checkpointId)) };
    this.#index().update({ checkpoints: [checkpoint, ...this.list()] });
    return checkpoint;
  }

  delete(checkpointId: string): void {
    const { path } = this.locate(checkpointId);
    this.#index().update({ checkpoints: this.list().filter((each) => each.checkpointId !== checkpointId) });
    rmSync(path, { force: true });
  }

  #index(): JsonFile<z.output<typeof indexSchema>> {
    return new JsonFile(join(this.#folder, 'index.json'), indexSchema);
  }

  #pathOf(checkpointId: string): string {
    return join(this.#folder, `${checkpointId}.zip`);
  }
}
