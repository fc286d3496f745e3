<script setup lang="ts">
import type { CopyReport } from '../../shared/mirror/copy.ts';
import { formatCount, formatList } from '../ui/format.ts';
import UiNotice from '../ui/UiNotice.vue';
import UiPager from '../ui/UiPager.vue';
import { usePage } from '../ui/use-page.ts';
import { wordOmission } from './ends.ts';
import { t } from './words.ts';

const { report } = defineProps<{ report: CopyReport }>();

const page = usePage(() => report.topics);
</script>

<template>
  <div v-if="page.total > 0" class="card clipped">
    <table class="table" :aria-label="t.preview">
      <thead>
        <tr>
          <th class="filling">{{ t.topic }}</th>
          <th>{{ t.onTarget }}</th>
          <th class="number">{{ t.partitions }}</th>
          <th class="number">{{ t.replicas }}</th>
          <th class="number">{{ t.atMost }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="topic in page.items" :key="topic.name">
          <td class="filling truncate">{{ topic.name }}</td>
          <td>{{ t.actions[topic.action] }}</td>
          <td class="number">{{ topic.partitionCount }}</td>
          <td class="number">{{ topic.replicationFactor }}</td>
          <td class="number">{{ formatCount(topic.records) }}</td>
        </tr>
      </tbody>
    </table>
    <UiPager v-model="page.start" :total="page.total" class="pinned" />
  </div>
  <p v-if="report.groups.length > 0" class="hint">{{ t.carriedGroups(formatList(report.groups)) }}</p>
  <UiNotice v-if="report.leftOut.length > 0" tone="warn">
    <p v-for="line in report.leftOut.map(wordOmission)" :key="line">{{ line }}</p>
  </UiNotice>
</template>
