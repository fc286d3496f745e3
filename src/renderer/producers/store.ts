import { defineStore } from 'pinia';
import { reactive } from 'vue';
import type { CodeSlot, ProducerInput, ProducerSpec } from '../../shared/actors/producer.ts';
import type { CommandInput } from '../../shared/commands.ts';
import { useWorkbench } from '../workbench/store.ts';
import type { Run } from '../workbench/use-commands.ts';
import { codeAt, withCode } from './code/slots.ts';
import type { StageName } from './pipeline/stage-lines.ts';

export interface StreamDraft {
  key: string | null;
  value: string | null;
  recordsPerSecond: number;
  count?: number | undefined;
  tombstoneEvery?: number | undefined;
  commitEvery?: number | undefined;
  abortEvery?: number | undefined;
}

/** What a user has typed for one producer. It is kept while they look at other screens. */
export interface Draft {
  stage: StageName;
  mode: 'record' | 'stream';
  record: { key: string | null; value: string | null };
  stream: StreamDraft;
  headers: { key: string; value: string }[];
  partition: number | undefined;
  timestampMs: number | undefined;
  /** Code in an editor that is ahead of what is applied. */
  edits: Map<CodeSlot, string>;
  /** Code that was switched off, in case it is wanted back. */
  shelved: Map<CodeSlot, string>;
  samples: { isGenerated: boolean; typed: string; generator: string; addedPartitions: number | undefined };
}

function newDraft(): Draft {
  return reactive<Draft>({
    stage: 'partitioner',
    mode: 'record',
    record: { key: null, value: '' },
    stream: { key: '{{phone}}', value: 'record {{n}}', recordsPerSecond: 10, commitEvery: 10 },
    headers: [],
    partition: undefined,
    timestampMs: undefined,
    edits: new Map(),
    shelved: new Map(),
    samples: {
      isGenerated: false,
      typed: '13512345678\n13812345678\n13012345678\n18612345678',
      generator: '{{phone}}',
      addedPartitions: 1,
    },
  });
}

/** A row that was left blank is no header. */
export function filledHeaders({ headers }: Draft): Draft['headers'] {
  return headers.filter(({ key, value }) => key !== '' || value !== '');
}

/** They outlast the store, which ends when another world comes into view. A lab's goes by its name. */
const draftsByWorld = new Map<string, Map<string, Draft>>();

export const useProducers = defineStore('producers', () => {
  const workbench = useWorkbench();
  const world = JSON.stringify([workbench.scope?.id, workbench.scope?.name]);
  const drafts = draftsByWorld.get(world) ?? new Map<string, Draft>();
  draftsByWorld.set(world, drafts);

  function draftOf({ name }: ProducerSpec): Draft {
    const draft = drafts.get(name) ?? newDraft();
    drafts.set(name, draft);
    return draft;
  }

  const save = (producer: ProducerInput) => workbench.run({ type: 'producer.save', producer });

  /** Those of code that is switched on. */
  function editsOf(spec: ProducerSpec): [CodeSlot, string][] {
    return [...draftOf(spec).edits].filter(([slot, code]) => ![null, code].includes(codeAt(spec, slot)));
  }

  function edited(spec: ProducerSpec): ProducerSpec {
    return editsOf(spec).reduce((all, [slot, code]) => withCode(all, slot, code), spec);
  }

  /** Resolves to whether the code on screen is now the producer's. */
  async function applyCode(spec: ProducerSpec, run: Run = workbench.run): Promise<boolean> {
    const [{ edits }, applied] = [draftOf(spec), editsOf(spec)];
    if (applied.length === 0) return true;
    if ((await run({ type: 'producer.save', producer: edited(spec) })) === false) return false;
    for (const [slot, code] of applied) if (edits.get(slot) === code) edits.delete(slot);
    return true;
  }

  /** What is sent goes through the code on screen, never through an older one. */
  async function send(spec: ProducerSpec, command: CommandInput, run: Run = workbench.run): Promise<void> {
    if (await applyCode(spec, run)) await run(command);
  }

  async function removeCode(spec: ProducerSpec, slot: CodeSlot): Promise<void> {
    const draft = draftOf(spec);
    await save(withCode(spec, slot, null));
    if (typeof slot === 'string') return void draft.shelved.set(slot, codeAt(spec, slot) ?? '');
    // The interceptors after it move up, and their edits with them.
    const kept = [...draft.edits].filter(([at]) => at !== slot);
    draft.edits = new Map(
      kept.map(([at, code]) => [typeof at === 'number' && at > slot ? at - 1 : at, code]),
    );
  }

  async function remove(name: string): Promise<void> {
    await workbench.run({ type: 'producer.delete', name });
    drafts.delete(name);
  }

  return { draftOf, save, edited, applyCode, send, removeCode, remove };
});
