<script setup lang="ts">
import type { Component } from 'vue';
import FaultList from '../faults/FaultList.vue';
import { formatCount } from '../ui/format.ts';
import type { MenuItem } from '../ui/menu.ts';
import type { Tone } from '../ui/tone.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiMenu from '../ui/UiMenu.vue';
import { t } from './client-words.ts';
import { useStage } from './store.ts';

defineProps<{
  name: string;
  icon: Component;
  href?: string;
  menu: () => MenuItem[][];
  menuLabel?: string;
  /** What it works on, a line each. */
  lines?: readonly string[];
  badges: readonly ({ text: string; tone?: Tone } | false)[];
  figures?: readonly ({ label: string; count: number; tone?: Tone } | false)[];
  /** The client id that faults know it by. */
  faultsOn?: string;
  down?: boolean;
}>();

const stage = useStage();
</script>

<template>
  <article class="card client" :class="{ down }" :aria-label="name">
    <header class="row">
      <component :is="icon" class="soft" />
      <component :is="href ? 'a' : 'span'" :href class="truncate grow name" :title="name">{{
        name
      }}</component>
      <UiMenu :label="menuLabel ?? t.actionsFor(name)" :items="menu" />
    </header>
    <p v-for="line in lines" :key="line" class="truncate soft" :title="line">{{ line }}</p>
    <template v-for="(figure, index) in figures" :key="index">
      <p v-if="figure" class="row figure" :class="{ toned: figure.tone }" :data-tone="figure.tone">
        <span :class="{ faint: !figure.tone }">{{ figure.label }}</span>
        <span class="number push">{{ formatCount(figure.count) }}</span>
      </p>
    </template>
    <p v-if="badges.some(Boolean)" class="row wrap badges">
      <template v-for="(badge, index) in badges" :key="index">
        <UiBadge v-if="badge" :tone="badge.tone">{{ badge.text }}</UiBadge>
      </template>
    </p>
    <slot />
    <FaultList v-if="faultsOn !== undefined" :on="faultsOn" :except="stage.markedFaults" class="faults" />
  </article>
</template>

<style scoped>
.client {
  padding: 2px 8px 6px;
  border-radius: 8px;
  font-size: var(--size-tiny);
  line-height: 16px;
}
header {
  gap: 5px;
  margin-right: -6px;
}
header > .lucide {
  width: 12px;
}
.name {
  font-size: var(--size-small);
  font-weight: 600;
}
a:hover {
  text-decoration: underline;
}
.badges {
  gap: 3px;
  margin-top: 3px;
}
.faults {
  margin: 4px -5px -3px;
}
</style>
