import { useAppActions } from '../shell/app-actions.ts';
import { useLabs } from './store.ts';

/** The shortest way to what the app is for. */
export const watchFirstLoss = () => useAppActions().outcome.run(() => useLabs().open('acks-one', true));
