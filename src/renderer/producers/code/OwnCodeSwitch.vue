<script setup lang="ts">
import { computed } from 'vue';
import type { CodeSlot, ProducerSpec } from '../../../shared/actors/producer.ts';
import SegmentedControl from '../../ui/SegmentedControl.vue';
import type { Action } from '../../ui/use-action.ts';
import { useProducers } from '../store.ts';
import { codeAt, templatesFor, withCode } from './slots.ts';
import type { Library } from './use-library.ts';
import { t } from './words.ts';

const { spec, at, library, action } = defineProps<{
  spec: ProducerSpec;
  at: CodeSlot;
  /** What does the job without code. */
  builtIn: string;
  library: Library;
  action: Action;
}>();

const producers = useProducers();
const isOwn = computed({
  get: () => codeAt(spec, at) !== null,
  set: (wanted) => action.run(wanted ? on : off),
});

function on(): Promise<unknown> {
  const code = producers.draftOf(spec).shelved.get(at) ?? templatesFor(at)[0]?.code ?? '';
  return producers.save(withCode(spec, at, code));
}

function off(): unknown {
  return library.giveUp(codeAt(spec, at) ?? '', {
    title: t.switchTitle,
    description: t.switchHint,
    submitLabel: t.switch,
    submit: () => producers.removeCode(spec, at),
  });
}
</script>

<template>
  <SegmentedControl
    v-model="isOwn"
    :label="t.slot(at)"
    :choices="[
      { value: false, label: builtIn },
      { value: true, label: t.yourOwn },
    ]"
  />
</template>
