import { onScopeDispose, shallowReactive } from 'vue';
import type { Input } from '../../shared/api.ts';
import type { Failure } from '../../shared/outcome.ts';
import type { RecordView } from '../../shared/records.ts';
import { useWorkbench } from '../workbench/store.ts';

/** It waits for the user after each so many, and says so. */
const MATCHES_AT_A_TIME = 1000;

export type SearchRequest = Omit<Input<'searchRecords'>, 'limit'>;

export interface Search {
  state: 'running' | 'paused' | 'done';
  matches: readonly RecordView[];
  records: number;
  deletedOffsets: number;
  /** Of the offsets. */
  fraction: number;
  failure: Failure | undefined;
  pause(): void;
  resume(): void;
}

/** Starts a search, which goes step by step for as long as its component is there. */
export function useSearch(request: SearchRequest): Readonly<Search> {
  const workbench = useWorkbench();
  let { ranges } = request;
  let offsets = 0;
  let isAsking = false;
  let pauseAt = 0;

  const search = shallowReactive<Search>({
    state: 'paused',
    matches: [],
    records: 0,
    deletedOffsets: 0,
    fraction: 0,
    failure: undefined,
    pause: () => void (search.state === 'running' && (search.state = 'paused')),
    resume: () => void run(),
  });

  async function run(): Promise<void> {
    [search.state, search.failure] = ['running', undefined];
    pauseAt = search.matches.length + MATCHES_AT_A_TIME;
    while (search.state === 'running' && !isAsking) {
      isAsking = true;
      await step();
      isAsking = false;
    }
  }

  async function step(): Promise<void> {
    const outcome = await workbench.ask('searchRecords', {
      ...request,
      ranges,
      limit: pauseAt - search.matches.length,
    });
    if (!outcome.ok) {
      search.failure = outcome.failure;
      return search.pause();
    }
    const { matches, remaining, records, deletedOffsets } = outcome.value;
    const left = remaining.reduce((sum, { startOffset, endOffset }) => sum + endOffset - startOffset, 0);
    ranges = remaining;
    offsets += outcome.value.offsets;
    if (matches.length > 0) search.matches = [...search.matches, ...matches];
    search.records += records;
    search.deletedOffsets += deletedOffsets;
    search.fraction = left === 0 ? 1 : offsets / (offsets + left);
    if (left === 0) search.state = 'done';
    else if (search.matches.length >= pauseAt) search.pause();
  }

  search.resume();
  onScopeDispose(search.pause);
  return search;
}
