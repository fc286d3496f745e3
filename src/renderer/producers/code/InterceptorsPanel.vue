<script setup lang="ts">
import { Plus, Trash2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { CodeLog } from '../../../shared/actors/pipeline.ts';
import { MAX_INTERCEPTORS, type ProducerStatus } from '../../../shared/actors/producer.ts';
import SegmentedControl from '../../ui/SegmentedControl.vue';
import UiButton from '../../ui/UiButton.vue';
import { useAction } from '../../ui/use-action.ts';
import { useProducers } from '../store.ts';
import CodePanel from './CodePanel.vue';
import RecordChange from './RecordChange.vue';
import { codeAt, templatesFor, withCode } from './slots.ts';
import { useFormPreview } from './use-form-preview.ts';
import { useLibrary } from './use-library.ts';
import { t } from './words.ts';

const { producer } = defineProps<{ title: string; producer: ProducerStatus; logs: CodeLog[] }>();

const producers = useProducers();
const action = useAction();
const library = useLibrary(() => 0);
const preview = useFormPreview(() => producer.spec);

const chosen = ref(0);
const count = computed(() => producer.spec.interceptors.length);
const at = computed({
  get: () => Math.min(chosen.value, count.value - 1),
  set: (index) => (chosen.value = index),
});
const choices = computed(() =>
  producer.spec.interceptors.map((_, value) => ({ value, label: String(value + 1) })),
);

async function add(): Promise<void> {
  const [index, templates] = [count.value, templatesFor(0)];
  await producers.save(withCode(producer.spec, index, templates[index % templates.length]?.code ?? ''));
  chosen.value = index;
}

function remove(): unknown {
  return library.giveUp(codeAt(producers.edited(producer.spec), at.value) ?? '', {
    title: t.removeTitle,
    description: t.removeHint,
    submitLabel: t.remove,
    submit: () => producers.removeCode(producer.spec, at.value),
  });
}
</script>

<template>
  <CodePanel :title :about="t.aboutInterceptors" :at :producer :preview :logs :library :action>
    <template #actions>
      <SegmentedControl v-if="count > 1" v-model="at" :label="t.interceptor" :choices />
      <UiButton
        v-if="count > 0"
        variant="quiet"
        small
        :icon="Trash2"
        :label="t.removeInterceptor(at + 1)"
        @click="action.run(remove)"
      />
      <UiButton small :icon="Plus" :disabled="count >= MAX_INTERCEPTORS" @click="action.run(add)">
        {{ t.addInterceptor }}
      </UiButton>
    </template>
    <RecordChange v-if="count > 0" :preview stage="interceptors" />
  </CodePanel>
</template>
