<script setup lang="ts">
import { t } from './words.ts';
</script>

<!-- The heading of a table's column of buttons, which only a screen reader needs. -->
<template>
  <th>
    <span class="visually-hidden">{{ t.actions }}</span>
  </th>
</template>
