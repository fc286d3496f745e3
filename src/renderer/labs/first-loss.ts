import { strayAction } from '../ui/stray-action.ts';
import { useLabs } from './store.ts';

/** The shortest way to what the app is for. */
export const watchFirstLoss = () => strayAction.run(() => useLabs().open('acks-one', true));
