<script setup lang="ts">
import { Inbox, Layers, Send, Server } from '@lucide/vue';
import { computed } from 'vue';
import { isOpen } from '../../../shared/labs/setup.ts';
import { language } from '../../language.ts';
import { useDialogs } from '../../ui/dialogs.ts';
import SelectField from '../../ui/SelectField.vue';
import { useLab } from '../use-lab.ts';
import type { Part } from './setups.ts';
import { t } from './words.ts';

defineEmits<{ choose: [name: string, option: string] }>();

const ICONS = { producers: Send, consumers: Inbox, topics: Layers, cluster: Server };

const lab = useLab();
const dialogs = useDialogs();

/** A part is offered if one of its fields is open, or if the lab opens something deeper within it. */
function isOffered(path: string[], spec: object): boolean {
  const { fix } = lab.value;
  const deeper = fix.open.map((pattern) => pattern.split('.').slice(path.length));
  const fields = [...Object.keys(spec).map((field) => [field]), ...deeper.filter((keys) => keys.length > 0)];
  return fields.some((field) => isOpen(fix, [...path, ...field]));
}

const parts = computed((): { part: Part; name: string }[] => {
  const { setup } = lab.value.fix;
  const named = (['producers', 'consumers', 'topics'] as const).flatMap((part) =>
    Object.entries<object>(setup[part]).flatMap(([name, spec]) =>
      isOffered([part, name], spec) ? { part, name } : [],
    ),
  );
  return isOffered(['cluster'], setup.cluster) ? [...named, { part: 'cluster', name: t.brokers }] : named;
});

/** The forms, and the code editor with them, load when they are first wanted. */
async function edit(part: Part, name: string): Promise<void> {
  dialogs.open((await import('./FixDialog.vue')).default, { part, name });
}
</script>

<template>
  <SelectField
    v-for="({ say, options }, name) in lab.fix.choices"
    :key="name"
    :label="say[language]"
    :choices="Object.entries(options).map(([value, label]) => ({ value, label: label[language] }))"
    :model-value="lab.fix.setup.choices[name] ?? ''"
    @update:model-value="$emit('choose', name, $event)"
  />
  <div class="parts">
    <button
      v-for="{ part, name } in parts"
      :key="`${part} ${name}`"
      class="row part"
      @click="edit(part, name)"
    >
      <component :is="ICONS[part]" class="faint" />
      <span class="grow">
        <span class="caption">{{ t.parts[part] }}</span> <strong class="truncate">{{ name }}</strong>
      </span>
    </button>
  </div>
</template>

<style scoped>
.parts {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 6px;
}
.part {
  gap: 10px;
  padding: 4px 10px 6px;
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
}
.part:hover {
  border-color: var(--accent);
}
strong {
  display: block;
  font-weight: 500;
}
</style>
