<script setup lang="ts">
import { Braces } from '@lucide/vue';
import { nextTick, useTemplateRef } from 'vue';
import { PLACEHOLDERS } from '../../../shared/actors/placeholders.ts';
import { language } from '../../language.ts';
import CheckField from '../../ui/CheckField.vue';
import type { MenuItem } from '../../ui/menu.ts';
import UiButton from '../../ui/UiButton.vue';
import UiField from '../../ui/UiField.vue';
import UiMenu from '../../ui/UiMenu.vue';
import { t } from './words.ts';

const { field } = defineProps<{ field: 'key' | 'value'; isGenerator: boolean; hint?: string }>();
const text = defineModel<string | null>({ required: true });

const input = useTemplateRef<HTMLInputElement>('input');

/** What was typed comes back when the box is unticked. */
let typed = '';
function setNull(isNull: boolean): void {
  typed = text.value ?? typed;
  text.value = isNull ? null : typed;
}

async function insert(placeholder: string): Promise<void> {
  const old = text.value ?? '';
  const [from, to] = [input.value?.selectionStart ?? old.length, input.value?.selectionEnd ?? old.length];
  text.value = old.slice(0, from) + placeholder + old.slice(to);
  await nextTick();
  input.value?.focus();
  input.value?.setSelectionRange(from + placeholder.length, from + placeholder.length);
}

const placeholders = (): MenuItem[][] => [
  Object.entries(PLACEHOLDERS[language.value])
    .filter(([label]) => field === 'value' || label !== '{{key}}')
    .map(([label, hint]) => ({ label, hint, select: () => insert(label) })),
];
</script>

<template>
  <UiField :label="t[field]" :hint>
    <template #aside>
      <CheckField
        :label="field === 'key' ? t.noKey : t.tombstone"
        :model-value="text === null"
        @update:model-value="setNull"
      />
    </template>
    <template #default="described">
      <div class="row entry">
        <component
          :is="field === 'value' ? 'textarea' : 'input'"
          ref="input"
          v-bind="described"
          class="input mono"
          :rows="field === 'value' ? 2 : undefined"
          spellcheck="false"
          autocomplete="off"
          :value="text ?? ''"
          :placeholder="text === null ? 'null' : t.empty"
          @input="text = ($event.target as HTMLInputElement).value"
        />
        <UiMenu v-if="isGenerator" :label="t.insertInto(t[field])" :items="placeholders">
          <UiButton :icon="Braces" :label="t.insertInto(t[field])" />
        </UiMenu>
      </div>
    </template>
  </UiField>
</template>

<style scoped>
.entry {
  align-items: start;
  gap: 6px;
}
textarea {
  min-height: 48px;
  max-height: 160px;
  field-sizing: content;
}
</style>
