<script setup lang="ts">
import type { GroupView } from '../consumers/store.ts';
import UiButton from '../ui/UiButton.vue';
import { groupMenu } from './group-menu.ts';

defineProps<{ group: GroupView }>();
</script>

<template>
  <template v-if="group.status">
    <template v-for="{ label, icon, danger, select } in groupMenu(group.name).flat()" :key="label">
      <UiButton v-if="danger" :icon :label @click="select" />
      <UiButton v-else :icon @click="select">{{ label }}</UiButton>
    </template>
  </template>
</template>
