<script setup lang="ts">
import NodeValue from './NodeValue.vue';
import { ADDRESSES, stories } from './places.ts';
import type { Row } from './rows.ts';
import { t } from './words.ts';

defineProps<{ row: Row }>();
</script>

<template>
  <section class="card stack detail" tabindex="0" :aria-label="t.node">
    <h2 class="mono">{{ row.path }}</h2>
    <div v-if="row.node.value">
      <h3 class="caption">{{ row.change === 'removed' ? t.was : t.value }}</h3>
      <NodeValue :row />
    </div>
    <div v-if="row.change === 'changed'">
      <h3 class="caption">{{ t.was }}</h3>
      <code class="soft">{{ row.before?.value }}</code>
    </div>
    <div v-for="(title, era) in [t.then, t.now]" :key="era" class="era">
      <h3 class="caption">{{ title }}</h3>
      <code
        ><span v-for="part in ADDRESSES[row.node.place][era]?.split(/(?=\/)/)" :key="part"
          >{{ part }}<wbr /></span
      ></code>
      <p class="soft">{{ stories[row.node.place][era] }}</p>
    </div>
    <p class="hint foot">{{ t.standIn }}</p>
  </section>
</template>

<style scoped>
.detail {
  gap: 12px;
  padding: 12px;
  overflow: auto;
  overflow-wrap: anywhere;
}
h3,
code {
  display: block;
  margin-bottom: 3px;
}
.era {
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
.foot {
  margin-top: auto;
}
</style>
