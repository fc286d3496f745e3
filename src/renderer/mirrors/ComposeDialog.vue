<script setup lang="ts">
import { computed, ref } from 'vue';
import { portSchema } from '../../shared/cluster/spec.ts';
import { COMPOSE_PORT, composeFile } from '../../shared/mirror/compose.ts';
import { failureOf } from '../../shared/outcome.ts';
import CodeBlock from '../ui/CodeBlock.vue';
import NumberField from '../ui/NumberField.vue';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import { saveFile } from '../workbench/files.ts';
import { useWorkbench, useWorld, wordFailure } from '../workbench/store.ts';
import { t } from './words.ts';

const { cluster } = useWorld().value;
const { scope } = useWorkbench();
const port = ref<number | undefined>(COMPOSE_PORT);

const file = computed(() => {
  try {
    return { text: composeFile(cluster, portSchema.parse(port.value)) };
  } catch (error) {
    return { error: wordFailure(failureOf(error)) };
  }
});

function submit(): void {
  if (file.value.text === undefined) throw new Error(file.value.error);
  saveFile('compose.yaml', file.value.text);
}
</script>

<template>
  <UiDialog
    :title="t.composeTitle(scope?.name ?? '')"
    :description="t.composeMeaning"
    :submit
    :submit-label="t.save"
    wide
  >
    <div class="port"><NumberField v-model="port" :label="t.firstPort" /></div>
    <CodeBlock v-if="file.text" class="file" :label="t.composeFile" :code="file.text" />
    <UiNotice v-else tone="bad">{{ file.error }}</UiNotice>
  </UiDialog>
</template>

<style scoped>
.port {
  width: 140px;
}
.file {
  height: 340px;
}
</style>
