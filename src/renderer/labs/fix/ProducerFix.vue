<script setup lang="ts">
import { computed, ref } from 'vue';
import { MAX_INTERCEPTORS, type CodeSlot, type ProducerSpec } from '../../../shared/actors/producer.ts';
import type { Failure } from '../../../shared/outcome.ts';
import CodeEditor from '../../editor/CodeEditor.vue';
import { apiOf } from '../../producers/code/api.ts';
import { codeAt, kindOf, templatesFor, withCode } from '../../producers/code/slots.ts';
import { t as codeWords } from '../../producers/code/words.ts';
import ProducerSettings from '../../producers/ProducerSettings.vue';
import type { Allows } from '../../settings/allows.ts';
import TopicField from '../../topics/TopicField.vue';
import CheckField from '../../ui/CheckField.vue';
import { t } from './words.ts';

const { allows } = defineProps<{ allows: Allows; failure: Failure | undefined }>();
const spec = defineModel<ProducerSpec>({ required: true });

/** There is always a place for one more interceptor. */
const slots = computed(() => {
  const count = allows('interceptors') ? Math.min(spec.value.interceptors.length + 1, MAX_INTERCEPTORS) : 0;
  const named = (['partitioner', 'keySerializer', 'valueSerializer'] as const).filter((slot) => allows(slot));
  return [...named, ...Array(count).keys()].map((slot) => ({ slot, code: codeAt(spec.value, slot) }));
});

/** The set-up ran before, so a mistake is marked where the learner typed last. */
const edited = ref<CodeSlot>();

function setCode(slot: CodeSlot, code: string | null): void {
  edited.value = slot;
  spec.value = withCode(spec.value, slot, code);
}
</script>

<template>
  <TopicField
    v-if="allows('topic')"
    :model-value="spec.topic"
    @update:model-value="spec = { ...spec, topic: $event }"
  />
  <div v-if="slots.length > 0" class="slots">
    <CheckField
      v-for="{ slot, code } in slots"
      :key="slot"
      :label="t.ownCode(codeWords.slot(slot))"
      :model-value="code !== null"
      @update:model-value="setCode(slot, $event ? (templatesFor(slot)[0]?.code ?? '') : null)"
    />
  </div>
  <template v-for="{ slot, code } in slots" :key="slot">
    <div v-if="code !== null">
      <p class="caption">{{ codeWords.slot(slot) }}</p>
      <CodeEditor
        class="card editor"
        :label="codeWords.codeOf(codeWords.slot(slot))"
        :failure="slot === edited ? failure : undefined"
        :api="apiOf(kindOf(slot))"
        :model-value="code"
        @update:model-value="setCode(slot, $event)"
      />
    </div>
  </template>
  <ProducerSettings
    :allows
    :model-value="spec.settings"
    @update:model-value="spec = { ...spec, settings: $event }"
  />
</template>

<style scoped>
.slots {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 6px 12px;
}
.editor {
  overflow: clip;
}
</style>
