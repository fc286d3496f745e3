<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { withSettings } from '../../shared/actors/consumer.ts';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import { TOPIC_SETTINGS } from '../../shared/settings/topic.ts';
import { t as remoteWords } from '../connections/words.ts';
import { changesBetween } from '../settings/changes.ts';
import SettingsEditor from '../settings/SettingsEditor.vue';
import ActionError from '../ui/ActionError.vue';
import UiButton from '../ui/UiButton.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorld } from '../workbench/store.ts';
import { useCommands } from '../workbench/use-commands.ts';
import { useQuery } from '../workbench/use-query.ts';
import { t } from './words.ts';

const { topic } = defineProps<{ topic: TopicStatus }>();

const world = useWorld();
const { action, run } = useCommands();
const defaults = useQuery(
  'describeTopicDefaults',
  () => ({}),
  () => JSON.stringify(world.value.cluster.overrides),
);

/** Only what the user touched is held here, so that a change made elsewhere shows and is not undone. */
const changes = shallowRef<Record<string, string | null>>({});
const count = computed(() => Object.keys(changes.value).length);
const overrides = computed<Overrides>({
  get: () => withSettings(topic.overrides, changes.value),
  set: (next) => (changes.value = changesBetween(topic.overrides, next)),
});

async function save(): Promise<void> {
  if (await run({ type: 'topic.configure', topic: topic.name, settings: changes.value })) changes.value = {};
}
</script>

<template>
  <UiNotice v-if="topic.minInsyncReplicas === 0">{{ remoteWords.settingsUnknown }}</UiNotice>
  <form v-else class="stack settings" @submit.prevent="save">
    <SettingsEditor v-model="overrides" :table="TOPIC_SETTINGS" :inherited="defaults.value" />
    <div v-if="count > 0" class="card padded stack unsaved">
      <ActionError :action />
      <div class="row">
        <span class="grow">{{ t.unsaved(count) }}</span>
        <UiButton @click="changes = {}">{{ t.discard }}</UiButton>
        <UiButton type="submit" variant="primary">{{ t.save }}</UiButton>
      </div>
    </div>
  </form>
</template>

<style scoped>
.settings {
  max-width: 1040px;
}
.unsaved {
  position: sticky;
  bottom: 0;
  background: var(--raised);
  box-shadow: var(--shadow-high);
}
</style>
