<script setup lang="ts">
import { PlugZap } from '@lucide/vue';
import { computed, reactive, ref, watch } from 'vue';
import type { ConnectionResults } from '../../shared/api/connections.ts';
import type { ConnectionSpec } from '../../shared/connections/connection.ts';
import { SASL_MECHANISMS } from '../../shared/connections/security.ts';
import ActionError from '../ui/ActionError.vue';
import CheckField from '../ui/CheckField.vue';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import UiButton from '../ui/UiButton.vue';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useAction } from '../ui/use-action.ts';
import { useWorkbench } from '../workbench/store.ts';
import { openConnection } from './connection-actions.ts';
import PemField from './PemField.vue';
import { t } from './words.ts';

const { saved } = defineProps<{ saved?: ConnectionResults['describeConnection'] & { id: string } }>();

const workbench = useWorkbench();
const testing = useAction();

const spec = reactive<ConnectionSpec>({
  name: '',
  bootstrapServers: '',
  tls: false,
  ca: '',
  certificate: '',
  mechanism: null,
  username: '',
  allowClearPassword: false,
  ...saved?.spec,
});
const secrets = reactive({ password: '', key: '', keyPassword: '' });
const isMutual = ref(spec.certificate !== '');
const brokerCount = ref<number>();

const mechanisms = computed(() => [
  { value: null, label: t.noMechanism },
  ...SASL_MECHANISMS.map((value) => ({ value, label: `SASL ${value}` })),
]);
const hasCertificate = computed(() => spec.tls && isMutual.value);
const draft = computed(() => ({
  id: saved?.id,
  spec: { ...spec, certificate: hasCertificate.value ? spec.certificate : '' },
  secrets: { ...secrets },
}));

watch(draft, () => {
  brokerCount.value = undefined;
  testing.dismiss();
});

async function test(): Promise<void> {
  const tested = draft.value;
  // A test needs no name.
  const answer = await workbench.call('testConnection', {
    ...tested,
    spec: { ...tested.spec, name: 'test' },
  });
  if (tested === draft.value) brokerCount.value = answer.brokerCount;
}

async function save(): Promise<void> {
  const id = await workbench.call('saveConnection', draft.value);
  void openConnection(id);
  await workbench.view(id);
}
</script>

<template>
  <UiDialog
    :title="saved ? t.editTitle(saved.spec.name) : t.addTitle"
    :description="t.addMeaning"
    :submit="save"
    :submit-label="t.save"
    wide
  >
    <div class="address">
      <TextField v-model="spec.name" :label="t.name" placeholder="staging" required />
      <TextField
        v-model="spec.bootstrapServers"
        :label="t.servers"
        placeholder="host:9092, host:9093"
        required
      />
    </div>
    <CheckField v-model="spec.tls" :label="t.tls" />
    <template v-if="spec.tls">
      <PemField v-model="spec.ca" :label="t.ca" :hint="t.caHint" kind="CERTIFICATE" />
      <CheckField v-model="isMutual" :label="t.mutual" />
    </template>
    <template v-if="hasCertificate">
      <PemField v-model="spec.certificate" :label="t.certificate" kind="CERTIFICATE" />
      <PemField v-model="secrets.key" :label="t.key" kind="PRIVATE KEY" />
      <TextField v-model="secrets.keyPassword" :label="t.keyPassword" type="password" />
    </template>
    <SelectField v-model="spec.mechanism" :label="t.mechanism" :choices="mechanisms" />
    <div v-if="spec.mechanism" class="columns">
      <TextField v-model="spec.username" :label="t.username" required />
      <TextField
        v-model="secrets.password"
        :label="t.password"
        type="password"
        :autofocus="saved?.secrets === 'none'"
      />
    </div>
    <CheckField
      v-if="spec.mechanism === 'PLAIN' && !spec.tls"
      v-model="spec.allowClearPassword"
      :label="t.allowClear"
    />
    <p v-if="spec.mechanism || hasCertificate" class="hint">{{ t.secrets[saved?.secrets ?? 'none'] }}</p>
    <div class="row trial">
      <UiButton :icon="PlugZap" :aria-busy="testing.busy" @click="testing.busy || testing.run(test)">{{
        t.test
      }}</UiButton>
      <div class="grow">
        <ActionError :action="testing" />
        <UiNotice v-if="brokerCount !== undefined" tone="good" role="status">{{
          t.reached(brokerCount)
        }}</UiNotice>
      </div>
    </div>
  </UiDialog>
</template>

<style scoped>
.address {
  display: grid;
  grid-template-columns: 1fr 2fr;
  gap: 12px;
}
/* The form can be longer than the window, and a test's outcome must be seen. */
.trial {
  position: sticky;
  bottom: 0;
  background: var(--raised);
}
</style>
