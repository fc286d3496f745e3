<script setup lang="ts">
import { ref, shallowRef } from 'vue';
import { isOpen } from '../../../shared/labs/setup.ts';
import type { Failure } from '../../../shared/outcome.ts';
import { BROKER_SETTINGS, startingOverrides } from '../../../shared/settings/broker.ts';
import RackPlanner from '../../clusters/RackPlanner.vue';
import ConsumerFields from '../../consumers/ConsumerFields.vue';
import { openSettings, type Allows } from '../../settings/allows.ts';
import SettingsEditor from '../../settings/SettingsEditor.vue';
import CheckField from '../../ui/CheckField.vue';
import UiDialog from '../../ui/UiDialog.vue';
import { useWorkbench, wordFailure } from '../../workbench/store.ts';
import { useLab } from '../use-lab.ts';
import ProducerFix from './ProducerFix.vue';
import { withValue, type Part } from './setups.ts';
import TopicFix from './TopicFix.vue';
import { t } from './words.ts';

const { part, name } = defineProps<{ part: Part; name: string }>();

const FEATURED = ['min.insync.replicas', 'unclean.leader.election.enable', 'replica.lag.time.max.ms'];

const workbench = useWorkbench();
const { fix } = useLab().value;
const path = part === 'cluster' ? [part] : [part, name];
const allows: Allows = (...field) => isOpen(fix, [...path, ...field]);

const { producers, consumers, topics, ...rest } = structuredClone(fix.setup);
const [ownProducer, ownConsumer] = [producers[name], consumers[name]];
const producer = ref(part === 'producers' && ownProducer ? { ...ownProducer, name } : undefined);
const consumer = ref(part === 'consumers' && ownConsumer ? { ...ownConsumer, name } : undefined);
const topic = ref(part === 'topics' ? topics[name] : undefined);
const cluster = ref(rest.cluster);
/** A mistake in the code, for the editor to mark. */
const failure = shallowRef<Failure>();

async function submit(): Promise<void> {
  const spec = producer.value ?? consumer.value ?? topic.value ?? cluster.value;
  const setup = withValue(fix.setup, path, withValue(spec, ['name'], null));
  const outcome = await workbench.ask('restartLab', { setup });
  failure.value = !outcome.ok && outcome.failure.line ? outcome.failure : undefined;
  if (!outcome.ok) throw new Error(wordFailure(outcome.failure));
  await workbench.refresh();
}
</script>

<template>
  <UiDialog :title="t.editTitle(name)" :description="t.editMeaning" wide :submit :submit-label="t.apply">
    <ProducerFix v-if="producer" v-model="producer" :allows :failure />
    <template v-else-if="consumer">
      <CheckField v-if="allows('stopped')" v-model="consumer.stopped" :label="t.stopped" />
      <ConsumerFields :spec="consumer" :allows :failure @change="Object.assign(consumer, $event)" />
    </template>
    <TopicFix v-else-if="topic" v-model="topic" :allows />
    <template v-else>
      <RackPlanner v-if="allows('racks')" v-model="cluster.racks" />
      <CheckField v-if="allows('combined')" v-model="cluster.combined" :label="t.combined" />
      <SettingsEditor
        v-model="cluster.settings"
        :table="openSettings(BROKER_SETTINGS, allows)"
        :inherited="startingOverrides(cluster.racks.length)"
        :featured="FEATURED"
      />
    </template>
  </UiDialog>
</template>
