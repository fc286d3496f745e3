import { defineStore } from 'pinia';
import { reactive, ref, shallowRef } from 'vue';
import type { MetadataNode } from './tree.ts';

/** It outlasts the screen, so that what was done on another one shows as changes. */
export const useMetadata = defineStore('metadata', () => ({
  /** The tree as it was first shown, or last marked as seen. */
  seen: shallowRef<readonly MetadataNode[]>(),
  onlyChanges: ref(false),
  toggled: reactive(new Map<string, boolean>()),
  selectedKey: ref('/controller'),
}));
