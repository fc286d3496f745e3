<script setup lang="ts">
import { ref } from 'vue';
import type { ScopeEntry } from '../../shared/state.ts';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import { t } from './words.ts';

const { cluster } = defineProps<{ cluster: ScopeEntry }>();

const workbench = useWorkbench();
const name = ref(cluster.name);
const rename = () => workbench.call('renameCluster', { name: name.value }, cluster.id);
</script>

<template>
  <UiDialog :title="t.renameTitle(cluster.name)" :submit="rename" :submit-label="t.rename">
    <TextField v-model="name" :label="t.name" required />
  </UiDialog>
</template>
