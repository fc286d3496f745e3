<script setup lang="ts">
import { computed } from 'vue';
import { InvalidSettingError } from '../../shared/settings/parse.ts';
import { PRODUCER_SETTINGS, resolveProducerSettings } from '../../shared/settings/producer.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import { actorTable } from '../settings/actor-table.ts';
import { openSettings, type Allows } from '../settings/allows.ts';
import SettingsEditor from '../settings/SettingsEditor.vue';

const { allows = () => true } = defineProps<{ allows?: Allows }>();
const settings = defineModel<Overrides>({ required: true });

const TABLE = { ...actorTable(PRODUCER_SETTINGS), 'transactional.id': PRODUCER_SETTINGS['transactional.id'] };
const FEATURED = [
  'acks',
  'enable.idempotence',
  'retries',
  'delivery.timeout.ms',
  'linger.ms',
  'transactional.id',
];

/** Idempotence is on by default only while the other settings allow it. */
const inherited = computed(() => {
  const { 'enable.idempotence': _chosen, ...others } = settings.value;
  try {
    return { 'enable.idempotence': String(resolveProducerSettings(others)['enable.idempotence']) };
  } catch (error) {
    if (error instanceof InvalidSettingError) return undefined;
    throw error;
  }
});
</script>

<template>
  <SettingsEditor v-model="settings" :table="openSettings(TABLE, allows)" :inherited :featured="FEATURED" />
</template>
