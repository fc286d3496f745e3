<script setup lang="ts">
import { computed } from 'vue';
import type { ProducerStatus, TransactionStatus } from '../../shared/actors/producer.ts';
import { isRemote } from '../connections/remote.ts';
import ActionError from '../ui/ActionError.vue';
import type { Tone } from '../ui/tone.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorld } from '../workbench/store.ts';
import { useCommands } from '../workbench/use-commands.ts';
import { transactionSteps } from './transaction-steps.ts';
import { t } from './words.ts';

const { producer, transaction } = defineProps<{ producer: ProducerStatus; transaction: TransactionStatus }>();

const TONES: Partial<Record<TransactionStatus['state'], Tone>> = {
  open: 'accent',
  abortable: 'warn',
  fenced: 'bad',
};

const world = useWorld();
const { action, run } = useCommands();

const steps = computed(() => transactionSteps(producer));
/** It shows before this producer has found out, which takes a request. */
const fencing = computed(() => {
  for (const { spec, transaction: other } of world.value.producers)
    if (other?.producerId === transaction.producerId && other.epoch > transaction.epoch)
      return t.fencedBy(spec.name, other.epoch);
  return transaction.state === 'fenced' ? t.fenced : undefined;
});

async function restart(): Promise<void> {
  const { name } = producer.spec;
  if (await run({ type: 'producer.crash', name })) await run({ type: 'producer.begin', name });
}
</script>

<template>
  <section class="stack bar" :aria-label="t.transaction">
    <div class="row wrap facts">
      <span class="row">
        <strong>{{ t.transaction }}</strong>
        <code class="truncate">{{ producer.spec.settings['transactional.id'] }}</code>
        <UiBadge :tone="TONES[transaction.state]">{{ t.transactionStates[transaction.state] }}</UiBadge>
      </span>
      <span v-if="transaction.state === 'open'" class="number">{{
        t.inTransaction(transaction.records)
      }}</span>
      <span v-if="transaction.epoch >= 0" class="hint number">
        {{ t.identity(transaction.producerId, transaction.epoch) }}
      </span>
      <span class="hint number">{{ t.ended(transaction.committed, transaction.aborted) }}</span>
      <div class="row push">
        <UiButton
          v-for="step in ['begin', 'commit', 'abort'] as const"
          :key="step"
          small
          :disabled="!steps.includes(step)"
          @click="run({ type: `producer.${step}`, name: producer.spec.name })"
        >
          {{ t.steps[step] }}
        </UiButton>
      </div>
    </div>
    <UiNotice v-if="fencing" :tone="transaction.state === 'fenced' ? 'bad' : 'warn'" role="status">
      {{ fencing }}
      <template v-if="!isRemote()" #action
        ><UiButton small @click="restart">{{ t.restart }}</UiButton></template
      >
    </UiNotice>
    <ActionError v-else :action />
  </section>
</template>

<style scoped>
.bar {
  gap: 8px;
  padding-block: 8px 2px;
  border-top: 1px solid var(--line);
}
.facts {
  gap: 6px 16px;
}
</style>
