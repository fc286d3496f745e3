<script setup lang="ts">
import { Circle, CircleCheck, CircleDashed, CirclePlay, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import { language } from '../../language.ts';
import { useDialogs } from '../../ui/dialogs.ts';
import UiBadge from '../../ui/UiBadge.vue';
import UiButton from '../../ui/UiButton.vue';
import KindBadge from '../KindBadge.vue';
import { useLabs, type CourseLab } from '../store.ts';
import { standingOf } from './standing.ts';
import { t } from './words.ts';

const { lab } = defineProps<{ lab: CourseLab }>();
defineEmits<{ open: [] }>();

const LOOKS = {
  completed: { icon: CircleCheck, tone: 'good' },
  open: { icon: CirclePlay, tone: 'accent' },
  begun: { icon: CircleDashed, tone: 'accent' },
  new: { icon: Circle, tone: 'neutral' },
};

const labs = useLabs();
const standing = computed(() => standingOf(lab));

function confirmRemoval(): void {
  const { name } = lab;
  useDialogs().confirm({ ...t.removal, submit: () => labs.call('removeLab', { name }).then(labs.load) });
}
</script>

<template>
  <li class="row">
    <button class="row grow lab" @click="$emit('open')">
      <component
        :is="LOOKS[standing].icon"
        class="toned"
        :class="standing"
        :data-tone="LOOKS[standing].tone"
      />
      <span class="grow">
        <strong class="truncate">{{ lab.title[language] }}</strong>
        <span v-if="lab.summary" class="hint">{{ lab.summary[language] }}</span>
      </span>
      <span :class="standing === 'new' ? 'visually-hidden' : 'hint'">{{ t.states[standing] }}</span>
      <UiBadge v-if="lab.isImported">{{ t.imported }}</UiBadge>
      <KindBadge :kind="lab.kind" />
    </button>
    <UiButton
      v-if="lab.isImported"
      class="remove"
      variant="quiet"
      :icon="Trash2"
      :label="t.remove(lab.title[language])"
      @click="confirmRemoval"
    />
  </li>
</template>

<style scoped>
li {
  gap: 0;
}
li + li {
  border-top: 1px solid var(--line);
}
li:hover {
  background: var(--hover);
}
.lab {
  position: relative;
  gap: 12px;
  padding: 8px 14px;
  outline-offset: -2px;
  overflow-wrap: anywhere;
}
.lab > .lucide {
  width: 16px;
  height: 16px;
}
.new {
  opacity: 0.45;
}
strong {
  display: block;
  font-weight: 500;
}
.remove {
  margin: 0 8px 0 -6px;
}
</style>
