/** What the desktop's preload gives the page for the native menus, as `window.brokerlabMenu`. */
export interface MenuBridge {
  /** Takes a `MenuState`, as JSON text. */
  show(state: string): void;
  listen(onChosen: (actionId: string) => void): void;
}

export const MENU_CHANNEL = 'brokerlab-menu';
