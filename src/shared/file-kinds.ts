/**
 * The files that the desktop app opens on a double click. They are a plain zip and plain YAML, under endings of our
 * own so that the app takes no other program's files. electron-builder.config.ts registers them.
 */
export const FILE_KINDS = {
  snapshot: { ending: 'brokerlab-snapshot', plainEnding: 'zip', name: 'Brokerlab snapshot' },
  lab: { ending: 'brokerlab-lab', plainEnding: 'yaml', name: 'Brokerlab lab' },
} as const;

export type FileKind = keyof typeof FILE_KINDS;

/** By its name alone, under either ending. */
export function kindOfFile(name: string): FileKind | undefined {
  const last = /\.([^.]+)$/.exec(name.toLowerCase())?.[1]?.replace(/^yml$/, 'yaml');
  return (Object.keys(FILE_KINDS) as FileKind[]).find(
    (kind) => last === FILE_KINDS[kind].ending || last === FILE_KINDS[kind].plainEnding,
  );
}

/** For a file picker's `accept`. */
export const endingsOf = (kind: FileKind): string =>
  `.${FILE_KINDS[kind].plainEnding},.${FILE_KINDS[kind].ending}`;

/** The desktop's page asks here for the next file that the system opens with the app, and waits for it. */
export const OPENED_FILE_PATH = 'opened-file';
/** Percent-encoded. */
export const FILE_NAME_HEADER = 'x-file-name';
