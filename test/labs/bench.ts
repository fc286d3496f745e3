import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { Workbench } from '../../src/main/workbench/workbench.ts';
import type { Input, Method } from '../../src/shared/api.ts';
import type { CommandInput } from '../../src/shared/commands.ts';
import { LAB_SCOPE } from '../../src/shared/labs/view.ts';

/** A workbench on a new data folder, driven as the labs' page drives it. */
export class LabBench {
  readonly dataDir = mkdtempSync(join(tmpdir(), 'brokerlab-'));
  #workbench = new Workbench(this.dataDir);

  constructor() {
    onTestFinished(async () => {
      await this.#workbench.close();
      rmSync(this.dataDir, { recursive: true });
    });
  }

  get state() {
    return JSON.parse(JSON.stringify(this.#workbench.scopes.state(LAB_SCOPE)));
  }

  get lab() {
    return this.state.lab;
  }

  /** All that the ordinary screens show. */
  get world() {
    const { lab, clock, ...world } = this.state;
    return { ...world, nowMs: clock.nowMs };
  }

  async call<M extends Method>(method: M, input: Input<M> = {}) {
    const outcome = await this.#workbench.call(method, input, LAB_SCOPE);
    if (!outcome.ok) throw new Error(outcome.failure.message, { cause: outcome.failure });
    return outcome.value;
  }

  run(command: CommandInput) {
    return this.call('run', command);
  }

  async openText(text: string) {
    const { name } = await this.call('importLab', { fileName: 'test.yaml', text });
    await this.call('openLab', { name });
  }

  toEnd() {
    return this.call('seekLab', { step: this.lab.steps.length });
  }

  advance(durationMs: number) {
    return this.call('seekLab', { atMs: this.state.clock.nowMs + durationMs });
  }

  untilPaused() {
    return vi.waitUntil(() => this.state.clock.paused, { timeout: 50_000 });
  }

  /** Grades the lab's set-up as the function changes it. */
  async grade(change) {
    const setup = this.lab.fix.original;
    change(setup);
    await this.call('restartLab', { setup });
    const { passed, goals } = await this.call('gradeFix');
    return { passed, objections: goals.flatMap(({ objection }) => objection?.message ?? []).join(' ') };
  }

  async reopen() {
    await this.#workbench.close();
    this.#workbench = new Workbench(this.dataDir);
  }
}
