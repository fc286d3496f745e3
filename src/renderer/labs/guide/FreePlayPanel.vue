<script setup lang="ts">
import { Download } from '@lucide/vue';
import { computed } from 'vue';
import { useDialogs } from '../../ui/dialogs.ts';
import UiButton from '../../ui/UiButton.vue';
import CommandList from '../time/CommandList.vue';
import { runInView, useLab } from '../use-lab.ts';
import { t as labWords } from '../words.ts';
import GuidePanel from './GuidePanel.vue';
import GuideSection from './GuideSection.vue';
import SaveLabDialog from './SaveLabDialog.vue';
import { t } from './words.ts';

const lab = useLab();
const dialogs = useDialogs();
const commands = computed(() => runInView(lab.value)?.commands ?? []);
</script>

<template>
  <GuidePanel :label="labWords.freePlay">
    <p>{{ t.freePlayHint }}</p>
    <GuideSection :title="t.recorded">
      <CommandList v-if="commands.length > 0" :commands />
      <p v-else class="soft">{{ t.nothingRecorded }}</p>
    </GuideSection>
    <template #actions>
      <UiButton
        variant="primary"
        :icon="Download"
        :disabled="commands.length === 0"
        @click="dialogs.open(SaveLabDialog, {})"
      >
        {{ t.saveAsLab }}
      </UiButton>
    </template>
  </GuidePanel>
</template>
