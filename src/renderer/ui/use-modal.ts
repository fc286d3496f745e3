import { onBeforeUnmount, onMounted, type Ref } from 'vue';

export const isModalOpen = (): boolean => document.querySelector('dialog[open]') !== null;

/** Keeps a dialog element open for as long as its component is mounted. */
export function useModal(dialog: Readonly<Ref<HTMLDialogElement | null>>): void {
  onMounted(() => {
    dialog.value?.showModal();
    // The browser focuses a group's first radio button, which then looks chosen beside the one that is.
    dialog.value?.querySelector<HTMLElement>('[role=radiogroup]:focus-within :checked')?.focus();
    // Typing then replaces a name that was offered.
    dialog.value?.querySelector<HTMLInputElement>('input:focus')?.select();
  });
  // Closing, unlike removal, hands the focus back to where it was.
  onBeforeUnmount(() => dialog.value?.close());
}
