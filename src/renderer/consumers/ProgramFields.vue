<script setup lang="ts">
import { computed } from 'vue';
import type { ConsumerSpec } from '../../shared/actors/consumer.ts';
import type { Allows } from '../settings/allows.ts';
import { choicesIn, type Choice } from '../ui/choice.ts';
import SelectField from '../ui/SelectField.vue';
import { t } from './form-words.ts';
import { commitStyleOf, withCommitStyle, type CommitStyle } from './settings.ts';

/** Its fields join the grid around it. `brief` leaves out what each choice means. */
const {
  spec,
  brief,
  allows = () => true,
} = defineProps<{ spec: ConsumerSpec; brief?: boolean; allows?: Allows }>();
const emit = defineEmits<{ change: [spec: ConsumerSpec] }>();

const isProducing = computed(() => spec.shape === 'consume-transform-produce');
const style = computed(() => commitStyleOf(spec));
const styles = computed(() => choicesIn(t.commits).filter(({ value }) => isOffered(value)));

/** A style spans several fields, and a lab may lock some of them. */
function isOffered(offer: CommitStyle): boolean {
  if (offer === 'transaction' && !isProducing.value) return false;
  if (offer === style.value) return true;
  const isSwitch = offer === 'transaction' || style.value === 'transaction';
  if (isSwitch && !allows('output', 'transactional')) return false;
  return allows('commit') || (isSwitch && withCommitStyle(spec, offer).commit === spec.commit);
}

const shown = <Value,>(choices: Choice<Value>[]): Choice<Value>[] =>
  brief ? choices.map(({ value, label }) => ({ value, label })) : choices;
const change = (changes: Partial<ConsumerSpec>) => emit('change', { ...spec, ...changes });
</script>

<template>
  <SelectField
    :label="t.shape"
    :disabled="!allows('shape')"
    :choices="shown(choicesIn(t.shapes))"
    :model-value="spec.shape"
    @update:model-value="change({ shape: $event })"
  />
  <template v-if="spec.shape !== 'low-level'">
    <SelectField
      :label="t.commit"
      :disabled="styles.length === 1"
      :choices="shown(styles)"
      :model-value="style"
      @update:model-value="change(withCommitStyle(spec, $event))"
    />
    <slot />
    <SelectField
      v-if="style === 'before-work' || style === 'after-work'"
      :label="t.commitCall"
      :disabled="!allows('commitCall')"
      :choices="shown(choicesIn(t.commitCalls))"
      :model-value="spec.commitCall"
      @update:model-value="change({ commitCall: $event })"
    />
    <template v-if="!isProducing">
      <SelectField
        :label="t.sink"
        :disabled="!allows('sink')"
        :choices="shown(choicesIn(t.sinks))"
        :model-value="spec.sink"
        @update:model-value="change({ sink: $event })"
      />
      <SelectField
        v-if="spec.shape !== 'swallowed-error'"
        :label="t.onSinkError"
        :disabled="!allows('onSinkError')"
        :choices="shown(choicesIn(t.sinkErrors))"
        :model-value="spec.onSinkError"
        @update:model-value="change({ onSinkError: $event })"
      />
    </template>
  </template>
</template>
