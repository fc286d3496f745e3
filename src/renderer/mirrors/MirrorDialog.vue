<script setup lang="ts">
import { computed, reactive, ref, watch } from 'vue';
import { remoteName } from '../../shared/mirror/mirror.ts';
import CheckField from '../ui/CheckField.vue';
import NumberField from '../ui/NumberField.vue';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import EndFields from './EndFields.vue';
import { firstEnds, scopeOf } from './ends.ts';
import { t } from './words.ts';

const workbench = useWorkbench();
const ends = ref(firstEnds());
const form = reactive({
  topics: '.*',
  groups: '.*',
  sourceAlias: '',
  identity: false,
  syncGroups: false,
  offsetLagMax: 100 as number | undefined,
});
const example = computed(() => remoteName(form, 'orders'));

/** A cluster's name may hold what a topic's cannot. */
const aliasOf = (id: string, otherwise: string): string =>
  scopeOf(id)
    ?.name.match(/[\w-]+/g)
    ?.join('-') ?? otherwise;

watch(
  () => ends.value.from,
  (id) => (form.sourceAlias = aliasOf(id, 'source')),
  { immediate: true },
);

const submit = () =>
  workbench.call('createMirror', { ...ends.value, ...form, targetAlias: aliasOf(ends.value.to, 'target') });
</script>

<template>
  <UiDialog :title="t.create" :description="t.createMeaning" :submit :submit-label="t.createSubmit" wide>
    <EndFields v-model="ends" />
    <div class="columns">
      <TextField v-model="form.topics" :label="t.topics" :hint="t.patternHint" />
      <TextField
        v-model="form.sourceAlias"
        :label="t.alias"
        :hint="t.aliasHint(example)"
        :disabled="form.identity"
      />
    </div>
    <CheckField v-model="form.identity" :label="t.identity" />
    <div class="columns">
      <TextField v-model="form.groups" :label="t.groups" :hint="t.patternHint" />
      <NumberField v-model="form.offsetLagMax" label="offset.lag.max" :hint="t.lagMaxHint" />
    </div>
    <CheckField v-model="form.syncGroups" :label="t.syncGroups" />
  </UiDialog>
</template>
