<script setup lang="ts">
import { Hourglass } from '@lucide/vue';
import { computed } from 'vue';
import type { ProducerStatus } from '../../../shared/actors/producer.ts';
import { isRemote } from '../../connections/remote.ts';
import { journeyHref } from '../../ledger/journey-link.ts';
import { recordHref } from '../../partitions/use-place.ts';
import ActionError from '../../ui/ActionError.vue';
import UiNotice from '../../ui/UiNotice.vue';
import type { Action } from '../../ui/use-action.ts';
import { wordProducerFailure } from '../code/failure.ts';
import { t } from './words.ts';

const { producer } = defineProps<{ producer: ProducerStatus; action: Action }>();

const receipt = computed(() => producer.lastReceipt);
const failure = computed(() => producer.lastFailure && wordProducerFailure(producer.lastFailure));
</script>

<template>
  <ActionError v-if="action.error" :action />
  <UiNotice v-else-if="failure && producer.lastFailure?.isSkipped" tone="warn" role="status">{{
    t.skipped(failure)
  }}</UiNotice>
  <UiNotice v-else-if="failure" tone="bad" role="alert">
    {{ producer.state === 'streaming' ? t.goesOn(failure) : failure }}
  </UiNotice>
  <UiNotice v-else-if="producer.state === 'crashed'" tone="warn" role="status">{{ t.crashed }}</UiNotice>
  <UiNotice v-else-if="producer.state === 'streaming' && producer.stream" tone="accent" class="number">
    {{ t.streaming(producer.stream.sent) }}
  </UiNotice>
  <UiNotice v-else-if="producer.pending > 0" :icon="Hourglass" role="status">{{ t.waiting }}</UiNotice>
  <UiNotice v-else-if="receipt && receipt.offset < 0" tone="good" role="status">
    {{ t.unanswered(receipt.partition) }}
  </UiNotice>
  <UiNotice v-else-if="receipt" tone="good" role="status">
    {{ t.acknowledged }}
    <a class="link" :href="recordHref(receipt)">
      {{ t.place(receipt.partition, receipt.offset) }}
    </a>
    <template v-if="!isRemote()" #action
      ><a class="link" :href="journeyHref(receipt)">{{ t.journey }}</a></template
    >
  </UiNotice>
</template>
