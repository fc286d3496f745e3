import type { Component } from 'vue';

export interface MenuItem {
  readonly label: string;
  readonly hint?: string;
  readonly icon?: Component;
  readonly danger?: boolean;
  readonly disabled?: boolean;
  readonly select: () => unknown;
}
