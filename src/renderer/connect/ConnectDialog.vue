<script setup lang="ts">
import { computed, ref } from 'vue';
import { useTopicNames } from '../topics/use-topic-names.ts';
import { choicesIn, choicesOf } from '../ui/choice.ts';
import CodeBlock from '../ui/CodeBlock.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorld } from '../workbench/store.ts';
import { CLIENTS, snippetOf, type Client, type Role } from './snippets.ts';
import { t } from './words.ts';

const DEFAULT_GROUP = 'my-app';

const world = useWorld();
const names = useTopicNames();
const client = ref<Client>('Java');
const role = ref<Role>('produce');
const topic = ref(names.value[0] ?? 'orders');
const group = ref(DEFAULT_GROUP);

const servers = computed(() => world.value.cluster.bootstrapServers);
const snippet = computed(() =>
  snippetOf(client.value, role.value, {
    servers: servers.value.split(','),
    topic: topic.value,
    group: group.value.trim() || DEFAULT_GROUP,
  }),
);
</script>

<template>
  <UiDialog :title="t.title" :description="t.description" wide>
    <CodeBlock :label="t.servers" :code="servers" wrap />
    <div class="choices">
      <SegmentedField v-model="client" :label="t.client" :choices="choicesOf(CLIENTS)" />
      <SegmentedField v-model="role" :label="t.role" :choices="choicesIn(t.roles)" />
      <SelectField v-model="topic" :label="t.topic" :choices="choicesOf([...new Set([...names, topic])])" />
      <TextField v-if="role === 'consume'" v-model="group" :label="t.group" :placeholder="DEFAULT_GROUP" />
    </div>
    <UiNotice v-if="names.length === 0">{{ t.noTopic(topic) }}</UiNotice>
    <div class="stack program">
      <p class="hint">{{ client === 'kcat' && role === 'consume' ? t.kcatCommits : t.promises[role] }}</p>
      <CodeBlock class="code" :label="t.code" :code="snippet.code" />
      <template v-if="snippet.file && snippet.run">
        <p class="hint">{{ (client === 'Java' ? t.saveJavaAs : t.saveAs)(snippet.file) }}</p>
        <CodeBlock :label="t.commands" :code="snippet.run" />
      </template>
    </div>
  </UiDialog>
</template>

<style scoped>
.choices {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 12px;
}
.program {
  gap: 6px;
}
.code :deep(pre) {
  max-height: max(160px, 100vh - 560px);
  tab-size: 2;
}
</style>
