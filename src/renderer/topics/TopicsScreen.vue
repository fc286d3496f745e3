<script setup lang="ts">
import { computed } from 'vue';
import { useRoute } from '../shell/route.ts';
import { useWorld } from '../workbench/store.ts';
import TopicList from './TopicList.vue';
import TopicPage from './TopicPage.vue';

const route = useRoute();
const world = useWorld();
const topic = computed(() => world.value.cluster.topics.find(({ name }) => name === route.path[0]));
</script>

<template>
  <TopicPage v-if="topic" :key="topic.id" :topic />
  <TopicList v-else />
</template>
