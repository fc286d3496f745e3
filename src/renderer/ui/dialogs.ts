import { defineStore } from 'pinia';
import { h, shallowRef, type Component, type VNode } from 'vue';
import DoneDialog from './DoneDialog.vue';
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
    const key = Symbol();
    // A dialog's work can open the next one, which its closing must not take along.
    const onClose = () => current.value?.key === key && close();
    current.value = h(dialog as Component, { ...props, key, onClose });
  }

  function confirm(confirmation: Confirmation): void {
    open(UiDialog, { ...confirmation, danger: true });
  }

  /** Says how some work went. */
  function tell(title: string, notes: readonly string[]): void {
    open(DoneDialog, { title, notes });
  }

  return { current, open, confirm, tell, close };
});
