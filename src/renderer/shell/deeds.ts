import type { ActionId } from '../../shared/app-actions.ts';
import type { MenuItem } from '../ui/menu.ts';

/** What some of the app's actions do. One that is left out cannot be done now. */
export type Deeds = Partial<Record<ActionId, Pick<MenuItem, 'icon' | 'danger' | 'select'>>>;
