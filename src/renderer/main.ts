import './workbench/jitless.ts';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import AppRoot from './shell/AppRoot.vue';
import { trackWorldStores } from './shell/world-stores.ts';
import { ignoreStrayDoubleClicks } from './ui/double-click.ts';

ignoreStrayDoubleClicks();
createApp(AppRoot).use(createPinia().use(trackWorldStores)).mount('#app');
