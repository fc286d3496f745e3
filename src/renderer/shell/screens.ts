import { ArrowLeftRight, FolderTree, Inbox, Layers, Scale, Send, Waypoints } from '@lucide/vue';
import { defineAsyncComponent as lazy, type Component } from 'vue';
import { isRemote } from '../connections/remote.ts';
import StageScreen from '../stage/StageScreen.vue';
import type { ScreenName } from './route.ts';

interface Screen {
  name: ScreenName;
  icon: Component;
  view: Component;
}

/** Only the first is needed for the first paint. The others, and the editor with them, load when opened. */
const SCREENS = [
  { name: 'stage', icon: Waypoints, view: StageScreen },
  { name: 'topics', icon: Layers, view: lazy(() => import('../topics/TopicsScreen.vue')) },
  { name: 'producers', icon: Send, view: lazy(() => import('../producers/ProducersScreen.vue')) },
  { name: 'consumers', icon: Inbox, view: lazy(() => import('../consumers/ConsumersScreen.vue')) },
  { name: 'ledger', icon: Scale, view: lazy(() => import('../ledger/LedgerScreen.vue')) },
  { name: 'metadata', icon: FolderTree, view: lazy(() => import('../metadata/MetadataScreen.vue')) },
  { name: 'mirrors', icon: ArrowLeftRight, view: lazy(() => import('../mirrors/MirrorsScreen.vue')) },
] as const satisfies Screen[];

const [STAGE, TOPICS, PRODUCERS, CONSUMERS, , , MIRRORS] = SCREENS;

/** Those of the world in view. */
export const screens = () => (isRemote() ? [TOPICS, PRODUCERS, CONSUMERS, MIRRORS] : [...SCREENS]);

export const screenNamed = (name: string) =>
  screens().find((screen) => screen.name === name) ?? (isRemote() ? TOPICS : STAGE);
