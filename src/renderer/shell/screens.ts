import { Inbox, Layers, Scale, Send, Server } from '@lucide/vue';
import type { Component } from 'vue';
import ClusterScreen from '../cluster/ClusterScreen.vue';
import ConsumersScreen from '../consumers/ConsumersScreen.vue';
import LedgerScreen from '../ledger/LedgerScreen.vue';
import ProducersScreen from '../producers/ProducersScreen.vue';
import TopicsScreen from '../topics/TopicsScreen.vue';
import type { ScreenName } from './route.ts';

export const SCREENS: readonly { name: ScreenName; title: string; icon: Component; view: Component }[] = [
  { name: 'cluster', title: 'Cluster', icon: Server, view: ClusterScreen },
  { name: 'topics', title: 'Topics', icon: Layers, view: TopicsScreen },
  { name: 'producers', title: 'Producers', icon: Send, view: ProducersScreen },
  { name: 'consumers', title: 'Consumers', icon: Inbox, view: ConsumersScreen },
  { name: 'ledger', title: 'Ledger', icon: Scale, view: LedgerScreen },
];
