<script setup lang="ts">
import { ChevronLast, ChevronLeft, ChevronRight, X } from '@lucide/vue';
import { computed, ref, useTemplateRef, watch } from 'vue';
import type { OffsetWalk } from '../../../shared/log-files.ts';
import UiButton from '../../ui/UiButton.vue';
import UiPanel from '../../ui/UiPanel.vue';
import { stagesOf } from './walk-steps.ts';
import { t } from './words.ts';

const { walk } = defineProps<{ walk: OffsetWalk }>();
const emit = defineEmits<{ close: [] }>();

const stages = computed(() => stagesOf(walk));
const total = computed(() => stages.value.flatMap(({ steps }) => steps).length);
const reached = ref(1);

const root = useTemplateRef('root');
function showNewest(): void {
  for (const list of root.value?.querySelectorAll('ol') ?? []) list.scrollTop = list.scrollHeight;
}
watch(reached, showNewest, { flush: 'post' });
</script>

<template>
  <UiPanel :title="t.walkTitle(walk.offset)" :note="t.step(reached, total)">
    <template #actions>
      <UiButton small :icon="ChevronLeft" :label="t.back" :disabled="reached === 1" @click="reached--" />
      <UiButton
        small
        variant="primary"
        :icon="ChevronRight"
        :disabled="reached === total"
        @click="reached++"
        >{{ t.next }}</UiButton
      >
      <UiButton
        small
        :icon="ChevronLast"
        :label="t.finish"
        :disabled="reached === total"
        @click="reached = total"
      />
      <UiButton small variant="quiet" :icon="X" :label="t.close" @click="emit('close')" />
    </template>
    <div ref="root" class="columns" aria-live="polite">
      <div v-for="({ title, steps }, index) in stages" :key="index">
        <h3 class="soft">{{ index + 1 }}. {{ title }}</h3>
        <ol :aria-label="title" tabindex="0">
          <li
            v-for="{ number, text, bar, isResult } in steps.filter((step) => step.number <= reached)"
            :key="number"
            class="number"
            :class="{ result: isResult }"
            :aria-current="number === reached ? 'step' : undefined"
          >
            {{ text }}
            <div v-if="bar" class="all">
              <div class="left" :style="{ left: `${bar.left}%`, width: `${bar.width}%` }" />
              <div class="tried" :style="{ left: `${bar.at}%` }" />
            </div>
          </li>
        </ol>
      </div>
    </div>
  </UiPanel>
</template>

<style scoped>
h3 {
  padding: 0 6px 4px;
  font-size: var(--size-small);
}
ol {
  height: 188px;
  overflow-y: auto;
  color: var(--text-soft);
  font-size: var(--size-small);
}
li {
  padding: 3px 6px;
  border-radius: var(--radius-small);
  overflow-wrap: anywhere;
}
li[aria-current] {
  background: var(--pressed);
  color: var(--text);
}
.result {
  color: var(--text);
  font-weight: 600;
}
.all {
  position: relative;
  height: 4px;
  margin: 3px 0;
  border-radius: 2px;
  background: var(--line);
}
.left,
.tried {
  position: absolute;
  min-width: 2px;
}
.left {
  inset-block: 0;
  border-radius: 2px;
  background: color-mix(in srgb, var(--accent) 45%, var(--surface));
}
.tried {
  inset-block: -3px;
  margin-left: -1px;
  background: var(--accent);
}
</style>
