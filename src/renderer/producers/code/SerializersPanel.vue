<script setup lang="ts">
import { ref } from 'vue';
import type { CodeLog } from '../../../shared/actors/pipeline.ts';
import type { ProducerStatus } from '../../../shared/actors/producer.ts';
import { choicesIn } from '../../ui/choice.ts';
import SegmentedControl from '../../ui/SegmentedControl.vue';
import { useAction } from '../../ui/use-action.ts';
import CodePanel from './CodePanel.vue';
import OwnCodeSwitch from './OwnCodeSwitch.vue';
import RecordChange from './RecordChange.vue';
import { useFormPreview } from './use-form-preview.ts';
import { useLibrary } from './use-library.ts';
import { t } from './words.ts';

const { producer } = defineProps<{ title: string; producer: ProducerStatus; logs: CodeLog[] }>();

const at = ref<'keySerializer' | 'valueSerializer'>('valueSerializer');
const action = useAction();
const library = useLibrary(() => at.value);
const preview = useFormPreview(() => producer.spec);
</script>

<template>
  <CodePanel :title :about="t.aboutSerializers" :at :producer :preview :logs :library :action>
    <template #actions>
      <SegmentedControl
        v-model="at"
        :label="t.serializerOf"
        :choices="choicesIn({ keySerializer: t.key, valueSerializer: t.value })"
      />
      <OwnCodeSwitch :spec="producer.spec" :at built-in="UTF-8" :library :action />
    </template>
    <RecordChange :preview stage="serializers" />
  </CodePanel>
</template>
