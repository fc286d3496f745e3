<script setup lang="ts">
import { computed } from 'vue';
import { choicesOf } from '../../ui/choice.ts';
import CodeBlock from '../../ui/CodeBlock.vue';
import SegmentedControl from '../../ui/SegmentedControl.vue';
import { useLab } from '../use-lab.ts';
import { chosenProgram } from './programs.ts';
import { t } from './words.ts';

const { part } = defineProps<{ part: 'starter' | 'solution' }>();

const lab = useLab();
const programs = computed(() => lab.value.challenge?.programs.filter((program) => program[part]) ?? []);
const shown = computed(
  () => programs.value.find(({ name }) => name === chosenProgram.value) ?? programs.value[0],
);
</script>

<template>
  <template v-if="shown">
    <div>
      <SegmentedControl
        :label="t.language"
        :choices="choicesOf(programs.map(({ name }) => name))"
        :model-value="shown.name"
        @update:model-value="chosenProgram = $event"
      />
    </div>
    <CodeBlock :label="t.code(shown.name)" :code="shown[part]?.trimEnd() ?? ''" wrap />
    <p v-if="shown.file" class="hint">{{ t.saveAs(shown.file) }}</p>
    <CodeBlock v-if="shown.run" :label="t.commands" :code="shown.run" wrap />
    <p class="hint">{{ t.unsafe }}</p>
  </template>
</template>
