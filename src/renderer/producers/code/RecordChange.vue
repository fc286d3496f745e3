<script setup lang="ts">
import { computed } from 'vue';
import type { BytesView, RecordText } from '../../../shared/actors/pipeline.ts';
import { formatBytes } from '../../ui/format.ts';
import { wordProducerFailure } from './failure.ts';
import type { Preview } from './use-preview.ts';
import { t } from './words.ts';

/** What one stage makes of the record in the send form. */
const { preview, stage } = defineProps<{ preview: Preview; stage: 'interceptors' | 'serializers' }>();

const textOf = (text: string | null): string => (text === null ? 'null' : `"${text}"`);
const headersOf = ({ headers }: RecordText): string =>
  headers.map(({ key, value }) => `${key}: ${textOf(value)}`).join('\n') || '–';

function hexOf(bytes: BytesView | null): string {
  if (!bytes) return 'null';
  const rest = bytes.hex.length < 2 * bytes.sizeBytes ? '… ' : '';
  return `${bytes.hex.replace(/../g, '$& ')}${rest}(${formatBytes(bytes.sizeBytes)})`;
}

const lines = computed(() => {
  const [row] = preview.rows;
  if (!row) return [];
  const { given, intercepted, bytes } = row;
  const fields = ['key', 'value'] as const;
  if (stage === 'serializers')
    return bytes ? fields.map((field) => [t[field], textOf(intercepted[field]), hexOf(bytes[field])]) : [];
  return [
    ...fields.map((field) => [t[field], textOf(given[field]), textOf(intercepted[field])]),
    [t.headers, headersOf(given), headersOf(intercepted)],
  ];
});
</script>

<template>
  <div class="change">
    <p v-if="preview.failure" class="toned" data-tone="bad">{{ wordProducerFailure(preview.failure) }}</p>
    <table v-if="lines.length > 0" class="table fixed" :aria-label="t.formRecord">
      <caption class="soft">
        {{
          t.formRecord
        }}
      </caption>
      <thead>
        <tr>
          <td class="field" />
          <th>{{ t.given }}</th>
          <th>{{ t.afterwards }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="[field, before, after] in lines" :key="field">
          <th class="soft">{{ field }}</th>
          <td class="mono soft">{{ before }}</td>
          <td class="mono">{{ after }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.change {
  border-top: 1px solid var(--line);
  font-size: var(--size-small);
}
p,
caption {
  padding: 8px 12px 0;
  font-weight: 500;
  text-align: left;
}
p:last-child {
  padding-bottom: 8px;
}
.table .field {
  width: 80px;
  height: 28px;
}
.table .mono {
  padding-block: 6px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>
