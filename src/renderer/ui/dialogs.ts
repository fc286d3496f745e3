import { defineStore } from 'pinia';
import { h, shallowRef, type Component, type VNode } from 'vue';
import UiDialog from './UiDialog.vue';

type PropsOf<Dialog> = Dialog extends new () => { $props: infer Props } ? Props : never;

export interface Confirmation {
  title: string;
  /** What will be gone, in a sentence or two. */
  description: string;
  submitLabel: string;
  submit: () => unknown;
}

/** The one open dialog. It lives at the root, so it outlasts the row or the menu that opened it. */
export const useDialogs = defineStore('dialogs', () => {
  const current = shallowRef<VNode>();

  function close(): void {
    current.value = undefined;
  }

  function open<Dialog extends Component>(dialog: Dialog, props: PropsOf<Dialog> & object): void {
    current.value = h(dialog as Component, { ...props, onClose: close });
  }

  function confirm(confirmation: Confirmation): void {
    open(UiDialog, { ...confirmation, danger: true });
  }

  return { current, open, confirm, close };
});
