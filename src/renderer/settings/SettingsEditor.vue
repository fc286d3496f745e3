<script setup lang="ts">
import { Search } from '@lucide/vue';
import { computed, ref } from 'vue';
import {
  formatSetting,
  type Overrides,
  type Setting,
  type SettingsTable,
} from '../../shared/settings/setting.ts';
import SettingRow from './SettingRow.vue';
import { meaningOf } from './meanings.ts';
import { t } from './words.ts';

const { table, featured, locked } = defineProps<{
  table: SettingsTable;
  /** Values that hold without an override, where they are not the table's defaults. */
  inherited?: Overrides;
  /** With this, the other settings wait behind the filter or "Show all". */
  featured?: readonly string[];
  locked?: (setting: Setting) => boolean;
}>();
const overrides = defineModel<Overrides>({ required: true });

const filter = ref('');
const showAll = ref(!featured);
// The order is fixed at the start, so that a row does not jump away while it is edited.
const leading = new Set([...(featured ?? []), ...Object.keys(overrides.value)]);
/** Settings that are locked, or would change nothing, come last. */
function rankOf(name: string): number {
  const setting = table[name];
  if (setting?.inert && !leading.has(name)) return 2;
  return setting && locked?.(setting) ? 1 : 0;
}
const names = [...new Set([...leading, ...Object.keys(table)])].sort((a, b) => rankOf(a) - rankOf(b));

const rows = computed(() => {
  const wanted = filter.value.trim().toLowerCase();
  return names.flatMap((name) => {
    const setting = table[name];
    const shown = wanted
      ? `${name} ${setting && meaningOf(setting)}`.toLowerCase().includes(wanted)
      : showAll.value || leading.has(name) || name in overrides.value;
    return setting && shown ? [{ name, setting }] : [];
  });
});

function change(name: string, value: string | undefined): void {
  const { [name]: _previous, ...others } = overrides.value;
  leading.add(name);
  overrides.value = value === undefined ? others : { ...others, [name]: value };
}
</script>

<template>
  <div class="editor" role="group" :aria-label="t.settings">
    <div class="row filter">
      <Search class="faint" />
      <input
        v-model="filter"
        type="search"
        class="grow"
        :aria-label="t.filter"
        :placeholder="t.filterCount(names.length)"
        spellcheck="false"
        @keydown.enter.prevent
      />
      <span class="hint">{{ t.overrides(Object.keys(overrides).length) }}</span>
      <button v-if="featured" type="button" class="hint link" @click="showAll = !showAll">
        {{ showAll ? t.showFewer : t.showAll }}
      </button>
    </div>
    <ul>
      <SettingRow
        v-for="{ name, setting } in rows"
        :key="name"
        :name
        :setting
        :fallback="inherited?.[name] ?? formatSetting(setting.default)"
        :locked="locked?.(setting)"
        :model-value="overrides[name]"
        @update:model-value="change(name, $event)"
      />
      <li v-if="filter && rows.length === 0" class="hint nothing">{{ t.noMatch }}</li>
    </ul>
  </div>
</template>

<style scoped>
.editor {
  overflow: clip;
  border: 1px solid var(--line);
  border-radius: var(--radius-large);
  background: var(--surface);
}
.filter {
  padding: 0 12px;
  border-radius: 9px 9px 0 0;
}
.filter:has(input:focus-visible) {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}
input {
  height: 34px;
  border: 0;
  outline: 0;
  background: none;
}
input::placeholder {
  color: var(--text-faint);
}
.nothing {
  padding: 12px;
  border-top: 1px solid var(--line);
}
</style>
