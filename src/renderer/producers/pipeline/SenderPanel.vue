<script setup lang="ts">
import { computed } from 'vue';
import type { PipelineView } from '../../../shared/actors/pipeline.ts';
import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import { formatCount, formatDuration } from '../../ui/format.ts';
import ProgressBar from '../../ui/ProgressBar.vue';
import type { Stat } from '../../ui/UiStats.vue';
import StagePanel from './StagePanel.vue';
import { t } from './words.ts';

const { view, settings, retries } = defineProps<{
  view: PipelineView;
  settings: ProducerSettings;
  retries: number;
}>();

const limit = computed(() => settings['max.in.flight.requests.per.connection']);
const stats = computed<Stat[]>(() => [
  { label: t.retries, value: retries, tone: 'warn' },
  { label: t.idempotence, value: settings['enable.idempotence'] ? t.on : t.off },
  { label: 'request.timeout.ms', value: formatDuration(settings['request.timeout.ms']) },
  { label: 'delivery.timeout.ms', value: formatDuration(settings['delivery.timeout.ms']) },
]);
/** The trace keeps its first attempts and its last. */
const attempts = computed(() => {
  if (!view.trace) return [];
  const { attempts: kept, attemptCount, settled } = view.trace;
  const ending = settled ? (settled.receipt ? t.delivered : t.failed) : t.awaitingAnswer;
  return kept.map((attempt, index) => ({
    ...attempt,
    number: index === kept.length - 1 ? attemptCount : index + 1,
    result: attempt.errorCode ?? ending,
  }));
});
</script>

<template>
  <StagePanel :title="t.stages.sender" :about="t.aboutSender" :stats>
    <table v-if="view.insides?.brokers.length" class="table fixed" :aria-label="t.brokers">
      <thead>
        <tr>
          <th>{{ t.broker }}</th>
          <th colspan="2">{{ t.inFlight }}</th>
          <th class="number">{{ t.requests }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ brokerId, inFlight, sent } in view.insides.brokers" :key="brokerId">
          <th>{{ t.brokerName(brokerId) }}</th>
          <td>{{ t.inFlightOf(inFlight, limit) }}</td>
          <td class="filling"><ProgressBar :label="t.inFlight" :fraction="inFlight / limit" /></td>
          <td class="number">{{ formatCount(sent) }}</td>
        </tr>
      </tbody>
    </table>
    <table v-if="attempts.length > 0" class="table" :aria-label="t.attempts">
      <caption class="soft">
        {{
          t.attempts
        }}
      </caption>
      <thead>
        <tr>
          <th>{{ t.attempt }}</th>
          <th>{{ t.broker }}</th>
          <th class="number">{{ t.sentAfter }}</th>
          <th class="filling">{{ t.result }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ number, brokerId, afterMs, result, errorCode } in attempts" :key="number">
          <th>{{ formatCount(number) }}</th>
          <td>{{ t.brokerName(brokerId) }}</td>
          <td class="number">{{ formatDuration(afterMs) }}</td>
          <td :class="{ 'mono toned': errorCode }" data-tone="warn">{{ result }}</td>
        </tr>
      </tbody>
    </table>
  </StagePanel>
</template>

<style scoped>
caption {
  padding: 10px 12px 0;
  border-top: 1px solid var(--line);
  font-size: var(--size-small);
  font-weight: 500;
  text-align: left;
}
</style>
