<script setup lang="ts">
import { RotateCcw } from '@lucide/vue';
import { computed, useId } from 'vue';
import type { Setting } from '../../shared/settings/setting.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import { inPlainUnits, labelsOf, problemWith } from './labels.ts';
import { meaningOf } from './meanings.ts';
import { t } from './words.ts';

const { name, setting, fallback } = defineProps<{
  name: string;
  setting: Setting;
  /** What holds without an override. */
  fallback: string;
  locked?: boolean;
}>();
const override = defineModel<string | undefined>({ required: true });

const id = useId();
const value = computed(() => override.value ?? fallback);
const problem = computed(() => override.value && problemWith(name, setting, override.value));
const choices = computed(() => {
  if (setting.type === 'boolean') return ['true', 'false'];
  return setting.type === 'string' ? setting.choices : undefined;
});

function read(event: Event): void {
  const { value: given } = event.target as HTMLInputElement;
  override.value = given === '' && (!choices.value || fallback === '') ? undefined : given;
}
</script>

<template>
  <li class="setting" :class="{ overridden: override !== undefined }">
    <div>
      <div class="row wrap heading">
        <label :for="id" class="mono">{{ name }}</label>
        <UiBadge v-if="override !== undefined" tone="accent" :title="t.otherwise(fallback)">
          {{ t.override }}
        </UiBadge>
        <UiBadge
          v-for="label in labelsOf(name, setting, value)"
          :key="label.text"
          :tone="label.tone"
          :title="label.meaning"
        >
          {{ label.text }}
        </UiBadge>
        <UiBadge v-if="locked" :title="t.fixedMeaning">{{ t.fixed }}</UiBadge>
      </div>
      <p :id="`${id}-meaning`" class="hint">
        {{ meaningOf(setting) }}
        <template v-if="setting.type === 'list' && setting.choices">{{ t.anyOf(setting.choices) }}</template>
      </p>
      <p v-if="problem" class="problem" role="alert">{{ problem }}</p>
    </div>
    <span class="hint number units">{{ inPlainUnits(name, value) }}</span>
    <select
      v-if="choices"
      :id
      class="input mono"
      :value
      :disabled="locked"
      :aria-describedby="`${id}-meaning`"
      @change="read"
    >
      <option v-for="choice in choices" :key="choice" :value="choice">
        {{ choice.split('.').at(-1) || t.none }}
      </option>
    </select>
    <input
      v-else
      :id
      class="input mono"
      :value="override"
      :placeholder="fallback"
      :disabled="locked"
      spellcheck="false"
      autocomplete="off"
      :aria-invalid="!!problem"
      :aria-describedby="`${id}-meaning`"
      @input="read"
    />
    <UiButton
      v-if="override !== undefined && !locked"
      variant="quiet"
      :icon="RotateCcw"
      :label="t.reset(name)"
      @click="override = undefined"
    />
  </li>
</template>

<style scoped>
.setting {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto 172px 28px;
  align-items: center;
  gap: 8px;
  padding: 7px 6px 7px 12px;
  border-top: 1px solid var(--line);
}
.overridden {
  background: color-mix(in srgb, var(--accent) 4%, transparent);
  box-shadow: inset 2px 0 var(--accent);
}
.overridden label {
  font-weight: 600;
}
.heading {
  gap: 2px 6px;
}
.units {
  white-space: nowrap;
}
.problem {
  color: var(--bad);
  font-size: var(--size-small);
  overflow-wrap: anywhere;
}
</style>
