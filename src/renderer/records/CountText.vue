<script setup lang="ts">
import type { Failure } from '../../shared/outcome.ts';
import type { RecordCount } from '../../shared/records.ts';
import { formatCount } from '../ui/format.ts';
import { wordFailure } from '../workbench/store.ts';
import { t } from './words.ts';

/** A number of records, which owns up to being a bound. `worded` adds the noun. */
defineProps<{ count: RecordCount | undefined; failure: Failure | undefined; worded?: boolean }>();
</script>

<template>
  <span v-if="failure" class="hint" :title="wordFailure(failure)">{{ t.uncounted }}</span>
  <span v-else-if="count?.state === 'unreadable' && count.records === 0" class="faint">–</span>
  <span v-else-if="count" class="number" :title="t.countStates[count.state]">
    <span v-if="count.state === 'counting'" class="hint">{{ t.counting }}… </span>
    <template v-if="count.state !== 'exact'">≤ </template>
    {{ worded ? t.count(count.records) : formatCount(count.records) }}
    <template v-if="count.unstableOffsets > 0">
      <template v-if="worded"> · {{ t.unstable(count.unstableOffsets) }}</template>
      <abbr v-else class="hint" :title="t.unstable(count.unstableOffsets)"
        >+{{ formatCount(count.unstableOffsets) }}</abbr
      >
    </template>
  </span>
</template>
