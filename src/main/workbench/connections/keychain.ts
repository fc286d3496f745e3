/** Encrypts with a key that the system keeps for this user. Either gives undefined where it cannot. */
export interface Keychain {
  seal(text: string): Promise<string | undefined>;
  unseal(sealed: string): Promise<string | undefined>;
}

/** Outside the desktop app, secrets stay in memory. */
export const NO_KEYCHAIN: Keychain = { seal: async () => undefined, unseal: async () => undefined };
