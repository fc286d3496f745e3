import type { Component } from 'vue';

export interface MenuItem {
  readonly label: string;
  readonly hint?: string;
  readonly icon?: Component;
  readonly danger?: boolean;
  readonly disabled?: boolean;
  /** Makes it one of a set of choices. */
  readonly checked?: boolean;
  readonly select: () => unknown;
}
