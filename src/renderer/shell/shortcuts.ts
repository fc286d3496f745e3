import { SHORTCUTS, type ActionId } from '../../shared/app-actions.ts';

const IS_MAC = navigator.userAgent.includes('Mac');

/** An action's keys as this machine labels them: a modifier and a key, or none. */
export function keysOf(id: ActionId): string[] {
  return SHORTCUTS[id]?.replace('CmdOrCtrl', IS_MAC ? '⌘' : 'Ctrl').split('+') ?? [];
}

export function presses(event: KeyboardEvent, id: ActionId): boolean {
  const [modifier, key] = keysOf(id);
  if (!key || event.altKey || !(modifier === '⌘' ? event.metaKey : event.ctrlKey)) return false;
  // Some layouts need Shift for a slash or a digit, but with a letter it makes another shortcut.
  if (event.shiftKey && /[A-Z]/.test(key)) return false;
  return event.key.toUpperCase() === key || event.code === `Digit${key}`;
}
