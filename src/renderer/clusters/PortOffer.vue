<script setup lang="ts">
import UiButton from '../ui/UiButton.vue';
import { useQuery } from '../workbench/use-query.ts';
import { t } from './words.ts';

/** Without a count, there is a port for each broker of the cluster in view. */
const { taken, count } = defineProps<{ taken: number; count?: number; small?: boolean }>();
const emit = defineEmits<{ accept: [firstPort: number] }>();

const free = useQuery('findFreePorts', () => ({ from: taken, count }));
</script>

<template>
  <UiButton v-if="free.value" variant="primary" :small @click="emit('accept', free.value)">
    {{ t.usePorts(free.value) }}
  </UiButton>
</template>
