import { useAppActions } from '../shell/app-actions.ts';

export const confirmDeleteCluster = (): void => useAppActions().perform('cluster.delete');
