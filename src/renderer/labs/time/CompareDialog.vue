<script setup lang="ts">
import { computed, reactive } from 'vue';
import { language } from '../../language.ts';
import SelectField from '../../ui/SelectField.vue';
import UiDialog from '../../ui/UiDialog.vue';
import UiNotice from '../../ui/UiNotice.vue';
import { wordFailure } from '../../workbench/store.ts';
import { useQuery } from '../../workbench/use-query.ts';
import ChangeList from '../fix/ChangeList.vue';
import GuideSection from '../guide/GuideSection.vue';
import { useLab } from '../use-lab.ts';
import RunColumn from './RunColumn.vue';
import { describeRun } from './runs.ts';
import { t } from './words.ts';

const SIDES = ['left', 'right'] as const;

const { runs, runId } = useLab().value;
const [first = runId, ...others] = runs.map(({ id }) => id);
const chosen = reactive({ left: first, right: runId === first ? (others.at(-1) ?? first) : runId });
const comparison = useQuery('compareRuns', () => ({ ...chosen }));

const choices = computed(() =>
  runs.map((run) => ({ value: run.id, label: `${t.run(run.id)} · ${describeRun(run)}` })),
);
const result = computed(() =>
  SIDES.every((side) => comparison.value?.[side].id === chosen[side]) ? comparison.value : undefined,
);
</script>

<template>
  <UiDialog :title="t.compareTitle" :description="t.compareMeaning" wide>
    <div class="sides">
      <SelectField v-for="side in SIDES" :key="side" v-model="chosen[side]" :label="t.sides[side]" :choices />
    </div>
    <UiNotice v-if="comparison.failure" tone="bad" role="alert">{{
      wordFailure(comparison.failure)
    }}</UiNotice>
    <p v-else-if="!result" class="soft" role="status">{{ t.comparing }}</p>
    <template v-else>
      <GuideSection v-if="result.differences.length > 0" :title="t.differences">
        <ChangeList :changes="result.differences" />
      </GuideSection>
      <div class="card clipped">
        <table class="table fixed" :aria-label="t.measures">
          <thead>
            <tr>
              <th>{{ t.measures }}</th>
              <th v-for="side in SIDES" :key="side" class="number">{{ t.run(chosen[side]) }}</th>
            </tr>
          </thead>
          <tbody>
            <tr
              v-for="({ say, left, right }, index) in result.measures"
              :key="index"
              :data-tone="left.en === right.en ? undefined : 'accent'"
            >
              <th scope="row">{{ say[language] }}</th>
              <td class="number">{{ left[language] }}</td>
              <td class="number">{{ right[language] }}</td>
            </tr>
          </tbody>
        </table>
      </div>
      <div class="sides"><RunColumn v-for="side in SIDES" :key="side" :run="result[side]" /></div>
    </template>
  </UiDialog>
</template>

<style scoped>
.sides {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 14px 20px;
}
.table tbody tr > * {
  height: 26px;
  white-space: normal;
  overflow-wrap: anywhere;
}
.table tbody tr[data-tone] > * {
  font-weight: 600;
}
</style>
