<script setup lang="ts">
import { computed } from 'vue';
import { STARTING_CONSUMER_SETTINGS, withSettings } from '../../shared/actors/consumer.ts';
import { CONSUMER_SETTINGS } from '../../shared/settings/consumer.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import { choicesIn, choicesOf, type Choice } from '../ui/choice.ts';
import NumberField from '../ui/NumberField.vue';
import SelectField from '../ui/SelectField.vue';
import { useWorld } from '../workbench/store.ts';
import { t } from './form-words.ts';
import { assignmentOf, withAssignment } from './settings.ts';

/** The settings that matter most, as plain choices. Its fields join the grid around it. */
const { name } = defineProps<{ name: string; hasGroup: boolean }>();
const settings = defineModel<Overrides>({ required: true });

const world = useWorld();

function setting(key: keyof typeof CONSUMER_SETTINGS) {
  const fallback = String(CONSUMER_SETTINGS[key].default);
  return computed({
    get: () => settings.value[key] ?? fallback,
    set: (value) =>
      (settings.value = withSettings(settings.value, { [key]: value === fallback ? null : value })),
  });
}

const rack = setting('client.rack');
const reset = setting('auto.offset.reset');
const isolation = setting('isolation.level');
const instanceId = setting('group.instance.id');
const maxPoll = setting('max.poll.interval.ms');
const assignment = computed({
  get: () => assignmentOf(settings.value),
  set: (value) => (settings.value = withAssignment(settings.value, value, STARTING_CONSUMER_SETTINGS)),
});
const racks = computed(() => {
  const known = new Set([...world.value.cluster.brokers.map((broker) => broker.rack ?? ''), rack.value]);
  return [{ value: '', label: t.noRack }, ...choicesOf([...known].filter(Boolean).sort())];
});

/** The table of settings can hold a value that is none of the choices. */
const including = (value: string, choices: Choice<string>[]): Choice<string>[] =>
  choices.some((choice) => choice.value === value) ? choices : [...choices, { value, label: t.custom }];
</script>

<template>
  <template v-if="hasGroup">
    <SelectField
      v-model="assignment"
      :label="t.assignment"
      :choices="including(assignment, choicesIn(t.assignments))"
    />
    <SelectField
      :label="t.membership"
      :choices="choicesIn(t.memberships)"
      :model-value="instanceId ? 'static' : 'dynamic'"
      @update:model-value="instanceId = $event === 'static' ? name : ''"
    />
    <SelectField v-model="rack" :label="t.rack" :hint="t.rackHint" :choices="racks" />
  </template>
  <SelectField v-model="reset" :label="t.reset" :choices="including(reset, choicesIn(t.resets))" />
  <SelectField
    v-model="isolation"
    :label="t.isolation"
    :choices="including(isolation, choicesIn(t.isolations))"
  />
  <NumberField
    v-if="hasGroup"
    :label="t.maxPoll"
    hint="max.poll.interval.ms"
    :model-value="maxPoll === '' ? undefined : Number(maxPoll)"
    @update:model-value="maxPoll = String($event ?? '')"
  />
</template>
