<script setup lang="ts">
import { X } from '@lucide/vue';
import { onUnmounted, useId, useTemplateRef } from 'vue';
import ActionError from './ActionError.vue';
import { followUp } from './stray-action.ts';
import UiButton from './UiButton.vue';
import { useAction } from './use-action.ts';
import { useModal } from './use-modal.ts';
import { t } from './words.ts';

/** Open for as long as it is mounted. With `submit` it is a form, which a refusal keeps open. */
const { submit } = defineProps<{
  title: string;
  description?: string;
  submit?: () => unknown;
  submitLabel?: string;
  danger?: boolean;
  wide?: boolean;
}>();
const emit = defineEmits<{ close: [] }>();

const id = useId();
const action = useAction();
useModal(useTemplateRef('dialog'));

let work: Promise<unknown> | undefined;

async function send(): Promise<void> {
  if (!submit || action.busy) return;
  if (await action.run(() => (work = Promise.try(submit)))) emit('close');
}

onUnmounted(() => work && action.busy && followUp(work));
</script>

<template>
  <Teleport to="body">
    <dialog
      ref="dialog"
      class="modal"
      :class="{ wide }"
      :role="danger ? 'alertdialog' : undefined"
      :aria-labelledby="id"
      :aria-describedby="description && `${id}-description`"
      @cancel.prevent="emit('close')"
    >
      <form @submit.prevent="send">
        <header>
          <h2 :id>{{ title }}</h2>
          <p v-if="description" :id="`${id}-description`" class="soft">{{ description }}</p>
        </header>
        <div v-if="$slots.default" class="body stack"><slot /></div>
        <div v-if="action.error" class="error">
          <slot name="refusal" :action :send><ActionError :action /></slot>
        </div>
        <footer v-if="$slots.footer" class="row"><slot name="footer" /></footer>
        <footer v-else-if="submit" class="row">
          <UiButton @click="emit('close')">{{ t.cancel }}</UiButton>
          <UiButton
            type="submit"
            :variant="danger ? 'danger' : 'primary'"
            :aria-busy="action.busy"
            :autofocus="!danger && !$slots.default"
          >
            {{ submitLabel }}
          </UiButton>
        </footer>
        <UiButton class="close" variant="quiet" :icon="X" :label="t.close" @click="emit('close')" />
      </form>
    </dialog>
  </Teleport>
</template>

<style scoped>
dialog {
  width: 460px;
}
.wide {
  width: 720px;
}
form {
  display: flex;
  flex-direction: column;
  max-height: 86vh;
}
header {
  padding: 16px 48px 14px var(--gutter);
  overflow-wrap: anywhere;
}
h2 {
  margin-bottom: 2px;
  font-size: var(--size-large);
}
.body {
  position: relative;
  padding: 2px var(--gutter) var(--gutter);
  overflow-y: auto;
}
.body > :deep(*) {
  flex-shrink: 0;
}
.error {
  margin: 0 var(--gutter) 12px;
}
footer {
  justify-content: flex-end;
  padding: 12px var(--gutter);
  border-top: 1px solid var(--line);
  background: var(--canvas);
}
.close {
  position: absolute;
  top: 12px;
  right: 12px;
}
</style>
