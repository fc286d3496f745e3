<script setup lang="ts">
import { computed, ref } from 'vue';
import { MAX_PREVIEW_PARTITIONS } from '../../../shared/api/producers.ts';
import CheckField from '../../ui/CheckField.vue';
import { formatCount } from '../../ui/format.ts';
import NumberField from '../../ui/NumberField.vue';
import UiBadge from '../../ui/UiBadge.vue';
import UiPager from '../../ui/UiPager.vue';
import { usePage } from '../../ui/use-page.ts';
import { wordProducerFailure } from './failure.ts';
import { keyRowsOf } from './key-rows.ts';
import type { Preview } from './use-preview.ts';
import { t } from './words.ts';

const { preview } = defineProps<{ preview: Preview }>();
const toAdd = defineModel<number | undefined>({ required: true });

const onlyMoved = ref(false);
const added = computed(() => preview.grownCount - preview.partitionCount);
const rows = computed(() => keyRowsOf(preview.rows));
const keyed = computed(() => rows.value.filter(({ key, failure }) => key !== null && !failure));
const moved = computed(() => keyed.value.filter(({ moves }) => moves));
const disputed = computed(() => keyed.value.filter(({ java, librdkafka }) => java !== librdkafka));
const listed = computed(() => (onlyMoved.value && added.value > 0 ? moved.value : rows.value));
const page = usePage(() => listed.value);

const list = (partitions: number[]): string => partitions.join(', ') || t.any;
</script>

<template>
  <div class="row findings">
    <div class="grow soft">
      <p>{{ t.disagreement(disputed.length, keyed.length) }}</p>
      <p v-if="added > 0">{{ t.movement(added, moved.length, keyed.length) }}</p>
    </div>
    <CheckField v-if="added > 0" v-model="onlyMoved" :label="t.onlyMoved" />
    <div class="added">
      <NumberField v-model="toAdd" :label="t.addedPartitions" optional :max="MAX_PREVIEW_PARTITIONS" />
    </div>
  </div>
  <div class="keys" tabindex="0" role="group" :aria-label="t.sampleKeys">
    <table class="table" :aria-label="t.preview">
      <thead>
        <tr>
          <th>{{ t.key }}</th>
          <th class="number">{{ t.times }}</th>
          <th class="number">{{ t.thisProducer }}</th>
          <th class="number">Java</th>
          <th class="number">librdkafka</th>
          <th class="number">{{ t.withPartitions(preview.grownCount) }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, index) in page.items" :key="index">
          <td class="truncate key">
            <UiBadge v-if="row.key === null">null</UiBadge>
            <bdi v-else class="mono">{{ row.key }}</bdi>
          </td>
          <td
            v-if="row.failure"
            colspan="5"
            class="toned truncate failure"
            data-tone="bad"
            :title="wordProducerFailure(row.failure)"
          >
            {{ wordProducerFailure(row.failure) }}
          </td>
          <template v-else>
            <td class="number soft">{{ formatCount(row.times) }}</td>
            <td class="number">
              <strong>{{ list(row.partitions) }}</strong>
            </td>
            <td class="number soft">{{ row.java ?? t.any }}</td>
            <td class="number soft">{{ row.librdkafka ?? t.any }}</td>
            <td class="number">
              <UiBadge v-if="row.moves" tone="warn">{{ t.moves }}</UiBadge>
              {{ list(row.grownPartitions) }}
            </td>
          </template>
        </tr>
      </tbody>
    </table>
  </div>
  <UiPager v-model="page.start" class="pager" :total="listed.length" />
</template>

<style scoped>
.findings {
  gap: 14px;
  padding: 6px 12px;
  border-block: 1px solid var(--line);
  font-size: var(--size-small);
}
.added {
  flex: none;
  width: 104px;
}
.keys {
  max-height: 232px;
  overflow: auto;
  outline-offset: -2px;
  font-size: var(--size-small);
}
.table td {
  height: 26px;
}
.key,
.failure {
  max-width: 0;
}
.key {
  width: 30%;
}
.pager {
  justify-content: flex-end;
  padding: 6px 8px;
  border-top: 1px solid var(--line);
}
</style>
