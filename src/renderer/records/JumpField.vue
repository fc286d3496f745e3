<script setup lang="ts">
/** Acts on Enter. What `parse` cannot read gets the advice, beside the field. */
const { parse, advice } = defineProps<{
  label: string;
  advice: string;
  parse: (text: string) => number | undefined;
}>();
const emit = defineEmits<{ jump: [to: number] }>();

function enter(event: KeyboardEvent): void {
  const input = event.target as HTMLInputElement;
  if (event.isComposing || input.value.trim() === '') return;
  const to = parse(input.value);
  if (to !== undefined) return emit('jump', to);
  input.setCustomValidity(advice);
  input.reportValidity();
}

const forgive = (event: Event): void => (event.target as HTMLInputElement).setCustomValidity('');
</script>

<template>
  <input
    class="input number"
    spellcheck="false"
    autocomplete="off"
    :aria-label="label"
    :placeholder="label"
    :title="advice"
    @input="forgive"
    @keydown.enter="enter"
  />
</template>

<style scoped>
input {
  width: 132px;
}
</style>
