import { useWorkbench } from '../workbench/store.ts';

/** Whether a real cluster is in view. It has no files, followers' logs, ledger, clock or faults to show. */
export const isRemote = (): boolean => useWorkbench().scope?.kind === 'remote';

/** Leaves the items out for a real cluster. */
export const unlessRemote = <Item>(...items: Item[]): Item[] => (isRemote() ? [] : items);
