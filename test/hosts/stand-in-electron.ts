import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

const scramble = (bytes) => Buffer.from(bytes.map((byte) => byte ^ 0xa5));

/** As much of Electron's module as the shell uses. It throws where Electron refuses a call made out of turn. */
export function standInElectron({ firstInstance = true, loadError, backend = 'gnome_libsecret' } = {}) {
  const steps = [];
  const ready = Promise.withResolvers();
  const exited = Promise.withResolvers();
  const windows = [];
  let isReady = false;

  const step = (name, needsReady, act = () => {}) =>
    vi.fn((...args) => {
      if (isReady !== needsReady) throw new Error(`${name} came ${isReady ? 'after' : 'before'} ready`);
      steps.push(name);
      return act(...args);
    });

  const app = Object.assign(new EventEmitter(), {
    isPackaged: false,
    setPath: step('setPath', false),
    requestSingleInstanceLock: step('lock', false, () => firstInstance),
    whenReady: () => ready.promise,
    exit: vi.fn(exited.resolve),
    quit() {
      const event = { preventDefault: vi.fn() };
      app.emit('before-quit', event);
      if (event.preventDefault.mock.calls.length === 0) exited.resolve('without waiting');
    },
  });

  const openWindow = step('window', true);
  class BrowserWindow extends EventEmitter {
    webContents = Object.assign(new EventEmitter(), { send: vi.fn(), setWindowOpenHandler: vi.fn() });
    loadURL = step('load', true, async (url) => {
      this.url = url;
      if (loadError) throw loadError;
    });
    isMinimized = () => true;
    restore = vi.fn();
    focus = vi.fn();

    constructor(options) {
      super();
      openWindow();
      this.options = options;
      windows.push(this);
    }
  }

  return {
    module: {
      app,
      BrowserWindow,
      ipcMain: new EventEmitter(),
      Menu: { buildFromTemplate: (template) => template, setApplicationMenu: vi.fn() },
      nativeTheme: { themeSource: 'system' },
      dialog: { showErrorBox: vi.fn() },
      safeStorage: {
        getSelectedStorageBackend: () => backend,
        isAsyncEncryptionAvailable: async () => isReady,
        encryptStringAsync: async (text) => scramble(Buffer.from(text)),
        decryptStringAsync: async (bytes) => ({ result: scramble(bytes).toString(), shouldReEncrypt: false }),
      },
      protocol: { registerSchemesAsPrivileged: step('scheme', false), handle: step('handle', true) },
      session: {
        defaultSession: { setPermissionRequestHandler: vi.fn(), setPermissionCheckHandler: vi.fn() },
      },
    },
    steps,
    windows,
    exited: exited.promise,
    becomeReady() {
      isReady = true;
      ready.resolve();
    },
  };
}
