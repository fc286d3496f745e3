<script setup lang="ts">
import { Hourglass } from '@lucide/vue';
import type { ProducerStatus } from '../../shared/actors/producer.ts';
import { hrefOf } from '../shell/route.ts';
import ActionError from '../ui/ActionError.vue';
import { formatCount, plural } from '../ui/format.ts';
import UiNotice from '../ui/UiNotice.vue';
import type { Action } from '../ui/use-action.ts';
import { wordFailure } from '../workbench/store.ts';

defineProps<{ producer: ProducerStatus; action: Action }>();
</script>

<template>
  <ActionError v-if="action.error" :action />
  <UiNotice v-else-if="producer.lastFailure" tone="bad" role="alert">
    {{ producer.state === 'streaming' ? 'The stream goes on. Its last failure:' : '' }}
    {{ wordFailure(producer.lastFailure) }}
  </UiNotice>
  <UiNotice v-else-if="producer.state === 'crashed'" tone="warn" role="status">
    It crashed. The next send starts a new process.
  </UiNotice>
  <UiNotice v-else-if="producer.state === 'streaming' && producer.stream" tone="accent" class="number">
    Streaming: {{ plural(producer.stream.sent, 'record') }} sent.
  </UiNotice>
  <UiNotice v-else-if="producer.pending > 0" :icon="Hourglass" role="status">
    Waiting for a broker to answer, for up to delivery.timeout.ms.
  </UiNotice>
  <UiNotice v-else-if="producer.lastReceipt" tone="good" role="status">
    <template v-if="producer.lastReceipt.offset < 0">
      Sent to partition {{ producer.lastReceipt.partition }}. With acks=0 no broker answers.
    </template>
    <template v-else>
      Acknowledged in
      <a
        class="link"
        :href="
          hrefOf(
            'topics',
            producer.lastReceipt.topic,
            'records',
            producer.lastReceipt.partition,
            producer.lastReceipt.offset,
          )
        "
      >
        partition {{ producer.lastReceipt.partition }} at offset
        {{ formatCount(producer.lastReceipt.offset) }}</a
      >.
    </template>
  </UiNotice>
</template>
