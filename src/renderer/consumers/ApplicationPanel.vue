<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ConsumerSpec, ConsumerStatus } from '../../shared/actors/consumer.ts';
import { isRemote } from '../connections/remote.ts';
import { hrefOf } from '../shell/route.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { useWorkbench } from '../workbench/store.ts';
import type { Run } from '../workbench/use-commands.ts';
import { isAlive } from './consumer-menu.ts';
import ConsumerDialog from './ConsumerDialog.vue';
import CrashPlanner from './CrashPlanner.vue';
import PaceSliders from './PaceSliders.vue';
import ProgramFields from './ProgramFields.vue';
import ProgramListing from './ProgramListing.vue';
import ReadSources from './ReadSources.vue';
import { t } from './words.ts';

const { consumer, run } = defineProps<{ consumer: ConsumerStatus; run: Run; isOpen: boolean }>();

const dialogs = useDialogs();
const workbench = useWorkbench();

/** A select shows what was picked in it. Where that was not saved, the fields are made afresh. */
const unsavedCount = ref(0);
const name = computed(() => consumer.spec.name);

async function save(spec: ConsumerSpec): Promise<void> {
  const command = { type: 'consumer.save', consumer: spec } as const;
  const isProducing = spec.shape === 'consume-transform-produce';
  // These shapes need more than the card has fields for.
  if (spec.shape === 'low-level' || (isProducing && !spec.output)) dialogs.open(ConsumerDialog, { spec });
  else if (!isProducing && spec.output?.transform)
    dialogs.confirm({
      title: t.dropTransformTitle(spec.name),
      description: t.dropTransformDescription,
      submitLabel: t.delete,
      submit: () => workbench.run(command),
    });
  else if (await run(command)) return;
  unsavedCount.value++;
}
</script>

<template>
  <div class="application" :class="{ open: isOpen }">
    <div class="fields">
      <ProgramFields v-if="isOpen" :key="unsavedCount" :spec="consumer.spec" brief @change="save"
        ><PaceSliders :spec="consumer.spec" :run
      /></ProgramFields>
      <PaceSliders v-else :spec="consumer.spec" :run />
    </div>
    <ProgramListing v-if="isOpen" :consumer />
  </div>
  <CrashPlanner
    v-if="(isOpen || consumer.armedCrash) && !isRemote()"
    :armed="consumer.armedCrash"
    @arm="run({ type: 'consumer.arm', name, crash: $event })"
  >
    <span v-if="!isAlive(consumer)" class="hint">{{ t.startAndWatch }}</span>
  </CrashPlanner>
  <ReadSources :consumer />
  <p v-if="consumer.spec.output" class="row">
    <span class="hint lead">{{ t.writes }}</span>
    <a class="link truncate" :href="hrefOf('topics', consumer.spec.output.topic)">{{
      consumer.spec.output.topic
    }}</a>
  </p>
</template>

<style scoped>
.application {
  display: grid;
  gap: 12px;
}
.fields {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  align-content: start;
  gap: 8px 12px;
}
@container (width > 600px) {
  .open {
    grid-template-columns: minmax(0, 1fr) minmax(326px, 1fr);
  }
}
</style>
