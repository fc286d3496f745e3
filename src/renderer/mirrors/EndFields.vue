<script setup lang="ts">
import { computed } from 'vue';
import SelectField from '../ui/SelectField.vue';
import UiNotice from '../ui/UiNotice.vue';
import { joinable, scopeOf, type Ends } from './ends.ts';
import { t } from './words.ts';

const ends = defineModel<Ends>({ required: true });

const choices = computed(() =>
  joinable().map(({ id, name, kind }) => ({ value: id, label: kind === 'remote' ? t.real(name) : name })),
);
const target = computed(() => scopeOf(ends.value.to));

/** Choosing the other end's cluster turns the two round. */
function choose(end: keyof Ends, id: string): void {
  const { from, to } = ends.value;
  ends.value = id === (end === 'from' ? to : from) ? { from: to, to: from } : { from, to, [end]: id };
}
</script>

<template>
  <div class="columns">
    <SelectField
      :model-value="ends.from"
      :label="t.from"
      :choices
      @update:model-value="choose('from', $event)"
    />
    <SelectField :model-value="ends.to" :label="t.to" :choices @update:model-value="choose('to', $event)" />
  </div>
  <UiNotice v-if="target?.connection?.isLocked" tone="warn">{{ t.locked(target.name) }}</UiNotice>
</template>
