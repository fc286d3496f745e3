<template>
  <div class="split">
    <div class="list"><slot name="list" /></div>
    <slot />
  </div>
</template>

<style scoped>
.split {
  display: grid;
  flex: 1 1 0;
  grid-template: minmax(0, 1fr) / clamp(200px, 24%, 320px) minmax(0, 1fr);
  gap: 12px;
  min-height: 300px;
}
.list {
  display: flex;
  flex-direction: column;
  gap: 8px;
  min-height: 0;
}
/* Too narrow for a diagram beside a list. */
@container (width < 720px) {
  .split {
    grid-template: fit-content(34%) minmax(0, 1fr) / minmax(0, 1fr);
  }
  .list {
    overflow-y: auto;
  }
}
</style>
