<script setup lang="ts">
defineProps<{ label: string }>();
</script>

<template>
  <article class="card pane" :aria-label="label" tabindex="0">
    <div class="halves">
      <div class="verdict"><slot /></div>
      <div v-if="$slots.journey" class="journey"><slot name="journey" /></div>
    </div>
  </article>
</template>

<style scoped>
.pane {
  overflow: auto;
  overflow-wrap: anywhere;
  container-type: inline-size;
}
.halves {
  display: grid;
  grid-template: auto 1fr / minmax(0, 1fr);
  min-height: 100%;
}
.journey {
  border-top: 1px solid var(--line);
}
/* Only a list of causes is worth a column of its own. */
@container (width > 1150px) {
  .halves:has(.verdict ol):has(.journey) {
    grid-template: 1fr / minmax(0, 2fr) minmax(0, 3fr);
  }
  .verdict:has(ol) {
    position: sticky;
    top: 0;
    align-self: start;
  }
  .verdict:has(ol) + .journey {
    border-top: 0;
    border-left: 1px solid var(--line);
  }
}
</style>
