import { Menu, nativeTheme, type MenuItemConstructorOptions as Item } from 'electron';
import { z } from 'zod';
import {
  ACTION_IDS,
  ACTION_LABELS,
  actionsOf,
  isChosen,
  SHORTCUTS,
  type ActionId,
  type MenuState,
} from '../../shared/app-actions.ts';
import { preferencesSchema } from '../../shared/preferences.ts';
import { LANGUAGES } from '../../shared/words.ts';
import { MENU_WORDS } from './menu-words.ts';

type Role = keyof typeof MENU_WORDS.en.roles;

const stateSchema = z.object({
  language: z.enum(LANGUAGES),
  preferences: preferencesSchema,
  available: z.array(z.enum(ACTION_IDS)),
});

const divided = (...groups: Item[][]): Item[] =>
  groups.flatMap((group, index): Item[] => (index > 0 ? [{ type: 'separator' }, ...group] : group));

function template({ language, preferences, available }: MenuState, choose: (id: ActionId) => void): Item[] {
  const words = MENU_WORDS[language];
  const roles = (...names: Role[]): Item[] => names.map((role) => ({ role, label: words.roles[role] }));
  const actions = (...ids: ActionId[]): Item[] =>
    ids.map((id) => {
      const checked = isChosen(id, preferences);
      return {
        label: ACTION_LABELS[language][id],
        enabled: available.includes(id),
        ...(checked !== undefined && { type: 'radio', checked }),
        // The page handles the keys, as it does in a browser. The menu only shows them.
        accelerator: SHORTCUTS[id],
        registerAccelerator: false,
        click: () => choose(id),
      };
    });
  const menu = (label: string, ...groups: Item[][]): Item => ({ label, submenu: divided(...groups) });
  const isMac = process.platform === 'darwin';

  return [
    ...(isMac ? [menu('Brokerlab', roles('about'), roles('hide', 'hideOthers'), roles('quit'))] : []),
    menu(
      words.cluster,
      actions(...actionsOf('cluster')),
      actions(...actionsOf('file')),
      actions('connect'),
      roles(isMac ? 'close' : 'quit'),
    ),
    menu(words.edit, roles('undo', 'redo'), roles('cut', 'copy', 'paste', 'selectAll')),
    menu(
      words.view,
      actions('sidebar', ...actionsOf('dock')),
      [
        menu(words.theme, actions(...actionsOf('theme'))),
        menu(words.language, actions(...actionsOf('language'))),
      ],
      roles('resetZoom', 'zoomIn', 'zoomOut'),
      roles('minimize', 'togglefullscreen'),
    ),
    menu(words.go, actions('palette'), actions(...actionsOf('go'))),
    menu(words.help, actions('shortcuts')),
  ];
}

/** Dresses the native parts of the window as the page asks. `choose` hands a menu's action back to the page. */
export function showMenu(text: string, choose: (id: ActionId) => void): void {
  const state = stateSchema.parse(JSON.parse(text));
  nativeTheme.themeSource = state.preferences.theme;
  Menu.setApplicationMenu(Menu.buildFromTemplate(template(state, choose)));
}
