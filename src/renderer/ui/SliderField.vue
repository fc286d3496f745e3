<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { formatCount } from './format.ts';
import UiField from './UiField.vue';

defineOptions({ inheritAttrs: false });
const { stops, format = formatCount } = defineProps<{
  label: string;
  hint?: string;
  /** The values that the thumb rests on, ascending and evenly spaced on screen. */
  stops: readonly number[];
  format?: (value: number) => string;
}>();
/** Changes when the thumb is let go, so that a drag is one command. */
const value = defineModel<number>({ required: true });

const dragged = ref<number>();
const shown = computed(() => dragged.value ?? value.value);
const position = computed(() => stops.findLastIndex((stop) => stop <= shown.value));

function drag(event: Event): void {
  dragged.value = stops[(event.target as HTMLInputElement).valueAsNumber];
}

function release(): void {
  value.value = shown.value;
}

// The thumb stays where it was put until the model answers, or it would jump back for a moment.
watch(value, () => (dragged.value = undefined));
</script>

<template>
  <UiField :label :hint>
    <template #aside>
      <span class="number grow">{{ format(shown) }}</span>
    </template>
    <template #default="field">
      <input
        type="range"
        min="0"
        :max="stops.length - 1"
        :value="position"
        :style="{ '--filled': `${(Math.max(position, 0) / (stops.length - 1)) * 100}%` }"
        :aria-valuetext="format(shown)"
        v-bind="{ ...field, ...$attrs }"
        @input="drag"
        @change="release"
        @blur="dragged = undefined"
      />
    </template>
  </UiField>
</template>

<style scoped>
input {
  width: 100%;
  height: var(--control);
  border-radius: var(--radius);
  background: linear-gradient(to right, var(--accent-fill) var(--filled), var(--line-strong) 0) center / 100%
    4px no-repeat;
  appearance: none;
  cursor: pointer;
}
input:disabled {
  opacity: 0.45;
  cursor: default;
}
input::-webkit-slider-thumb {
  width: 14px;
  height: 14px;
  border: 2px solid var(--accent-fill);
  border-radius: 50%;
  background: var(--surface);
  appearance: none;
}
</style>
