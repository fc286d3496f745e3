<script setup lang="ts">
import { ArrowRight } from '@lucide/vue';
import { computed } from 'vue';
import { language } from '../../language.ts';
import { useRoute } from '../../shell/route.ts';
import UiButton from '../../ui/UiButton.vue';
import type { Action } from '../../ui/use-action.ts';
import { labAfter } from '../course/standing.ts';
import { useLabs } from '../store.ts';
import { t } from './words.ts';

const { action } = defineProps<{ action: Action }>();

const labs = useLabs();
const next = computed(() => labAfter(labs.openName));

async function go(): Promise<void> {
  await labs.load();
  if (next.value) await labs.open(next.value.name);
  else useRoute().go('labs');
}
</script>

<template>
  <UiButton variant="primary" :icon="ArrowRight" :title="next?.title[language]" @click="action.run(go)">
    {{ next || !labs.course ? t.nextLab : t.allLabs }}
  </UiButton>
</template>
