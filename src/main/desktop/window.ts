import { app, BrowserWindow, ipcMain, protocol, session, type WebContents } from 'electron';
import { join } from 'node:path';
import { TRANSFERS_PATH } from '../../shared/api/files.ts';
import { OPENED_FILE_PATH } from '../../shared/file-kinds.ts';
import { MENU_CHANNEL } from '../../shared/menu-bridge.ts';
import { BRIDGE_CHANNEL } from '../../shared/wire.ts';
import { PACKAGE_DIR, PAGE_DIR } from '../web/package.ts';
import { pageFile } from '../web/page.ts';
import type { Engine } from './engine.ts';
import { showMenu } from './menu.ts';
import type { OpenedFiles } from './opened-files.ts';
import { relay } from './transfers.ts';

const SCHEME = 'brokerlab';
/** `npm run dev` serves the page itself. */
const PAGE_URL = new URL((!app.isPackaged && process.env.ELECTRON_RENDERER_URL) || `${SCHEME}://app/`);

/** Call before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

/** Call once the app is ready. The window shows our page and nothing else, and only that page is heard. */
export function createWindow(engine: Engine, openedFiles: OpenedFiles): BrowserWindow {
  protocol.handle(SCHEME, async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname === `/${OPENED_FILE_PATH}`) return openedFiles.next();
    if (pathname.startsWith(`/${TRANSFERS_PATH}`))
      return relay(request, new URL(`.${pathname}`, await engine.address));
    const { body, ...init } = await pageFile(PAGE_DIR, pathname);
    return new Response(body, init);
  });
  const isAllowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  session.defaultSession.setPermissionRequestHandler((_page, permission, reply) =>
    reply(isAllowed(permission)),
  );
  session.defaultSession.setPermissionCheckHandler((_page, permission) => isAllowed(permission));

  const window = new BrowserWindow({
    title: 'Brokerlab',
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 600,
    webPreferences: {
      preload: join(PACKAGE_DIR, 'out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The spell checker downloads its dictionaries, and the app works offline.
      spellcheck: false,
    },
  });
  const page = window.webContents;
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => {
    // A reload counts as a navigation.
    if (!isOurs(event.url)) event.preventDefault();
  });
  hear(page, BRIDGE_CHANNEL, (question) => engine.ask(question));
  hear(page, MENU_CHANNEL, (state) => showMenu(state, (id) => page.send(MENU_CHANNEL, id)));
  return window;
}

function hear(page: WebContents, channel: string, onText: (text: string) => void): void {
  ipcMain.on(channel, ({ sender, senderFrame }, text: unknown) => {
    const fromPage = sender === page && senderFrame?.parent === null && isOurs(senderFrame.url);
    if (fromPage && typeof text === 'string') onText(text);
  });
}

export function loadPage(window: BrowserWindow): Promise<void> {
  return window.loadURL(PAGE_URL.href);
}

/** Not by origin, which Node gives as "null" for every custom scheme. */
function isOurs(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === PAGE_URL.protocol && url.host === PAGE_URL.host;
}
