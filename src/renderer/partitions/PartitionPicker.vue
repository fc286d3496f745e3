<script setup lang="ts">
import { computed } from 'vue';
import { choicesOf, type Choice } from '../ui/choice.ts';
import SegmentedControl from '../ui/SegmentedControl.vue';
import { t } from './words.ts';

const MAX_SEGMENTS = 8;

const { count, withAll } = defineProps<{ count: number; withAll?: boolean }>();
/** Undefined is all of them. */
const partition = defineModel<number | undefined>({ required: true });

const choices = computed((): Choice<number | undefined>[] => [
  ...(withAll ? [{ value: undefined, label: t.allPartitions }] : []),
  ...choicesOf(Array.from({ length: count }, (_, index) => index)),
]);

function read(event: Event): void {
  const input = event.target as HTMLInputElement;
  if (!input.reportValidity()) return;
  partition.value = input.value === '' ? undefined : input.valueAsNumber;
}
</script>

<template>
  <div v-if="count > 1" class="row picker">
    <span class="hint" aria-hidden="true">{{ t.partition }}</span>
    <SegmentedControl v-if="count <= MAX_SEGMENTS" v-model="partition" :label="t.partition" :choices />
    <input
      v-else
      :value="partition"
      class="input number"
      type="number"
      min="0"
      :max="count - 1"
      :required="!withAll"
      :placeholder="withAll ? t.allPartitions : undefined"
      :aria-label="t.partition"
      @change="read"
    />
  </div>
</template>

<style scoped>
.picker {
  flex: none;
}
input {
  width: 76px;
}
</style>
