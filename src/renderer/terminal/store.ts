import { defineStore } from 'pinia';
import { computed, reactive, ref } from 'vue';
import { MAX_TABS } from '../../shared/terminal.ts';
import { useWorkbench, useWorld } from '../workbench/store.ts';

const MAX_HISTORY = 200;

/** The engine has a tab once a line has run in it. Until then it is only here. */
export const useTerminal = defineStore('terminal', () => {
  const workbench = useWorkbench();
  const world = useWorld();
  const opened = reactive(new Set<string>());
  const chosen = ref<string>();
  const history = ref<string[]>([]);
  const drafts = reactive(new Map<string, string>());

  const statusOf = (name: string) => world.value.terminals.find(({ tab }) => tab === name);
  const tabs = computed(() => {
    const names = [...new Set([...world.value.terminals.map(({ tab }) => tab), ...opened])];
    return names.length > 0 ? names.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })) : ['1'];
  });
  const current = computed({
    get: () => tabs.value.find((name) => name === chosen.value) ?? tabs.value[0] ?? '1',
    set: (name) => (chosen.value = name),
  });
  const canAdd = computed(() => tabs.value.length < MAX_TABS);

  function add(): void {
    let number = 1;
    while (tabs.value.includes(String(number))) number++;
    opened.add(current.value).add((chosen.value = String(number)));
  }

  async function close(tab: string): Promise<void> {
    opened.delete(tab);
    drafts.delete(tab);
    if (statusOf(tab)) await workbench.run({ type: 'terminal.close', tab });
  }

  function remember(line: string): void {
    history.value = [...history.value.filter((earlier) => earlier !== line), line].slice(-MAX_HISTORY);
  }

  return { tabs, current, canAdd, history, drafts, statusOf, add, close, remember };
});
