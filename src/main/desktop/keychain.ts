import { safeStorage } from 'electron';
import type { Keychain } from '../workbench/connections/keychain.ts';

/** With no keyring, Linux falls back to a key that is the same on every machine, which protects nothing. */
async function isSafe(): Promise<boolean> {
  const backend = process.platform === 'linux' ? safeStorage.getSelectedStorageBackend() : undefined;
  return (
    backend !== 'basic_text' && backend !== 'unknown' && (await safeStorage.isAsyncEncryptionAvailable())
  );
}

export const systemKeychain: Keychain = {
  async seal(text) {
    return (await isSafe()) ? (await safeStorage.encryptStringAsync(text)).toString('base64') : undefined;
  },
  async unseal(sealed) {
    return (await isSafe())
      ? (await safeStorage.decryptStringAsync(Buffer.from(sealed, 'base64'))).result
      : undefined;
  },
};
