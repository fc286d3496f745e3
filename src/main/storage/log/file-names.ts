/** A segment has these only if a transaction was aborted in it. */
export const ABORT_EXTENSIONS = ['.txnindex', '.txncrc'] as const;
export const INDEX_EXTENSIONS = [...ABORT_EXTENSIONS, '.timeindex', '.index'] as const;
export const PARTITION_METADATA = 'partition.metadata';
export const LEADER_EPOCHS = 'leader-epoch-checkpoint';

/** Follows a file's usual name while it waits out file.delete.delay.ms. */
export const DELETED = '.deleted';
/** Follows the usual names of the files that a cleaning is writing. */
export const CLEANED = '.cleaned';
/** Follows the name of a cleaned `.log` from when it is whole until it has replaced the old ones. */
export const SWAP = '.swap';
/** The extension of an empty file that tells the next start to check the whole of its segment. */
export const DAMAGED = '.damaged';

const DIGITS = 20;

export function offsetFile(folder: string, offset: number, extension: string): string {
  return `${folder}/${String(offset).padStart(DIGITS, '0')}${extension}`;
}

/** The offsets of the files with this extension, in the order of the names. */
export function offsetsNamed(names: readonly string[], extension: string): number[] {
  return names
    .filter((name) => name.slice(DIGITS) === extension && /^\d{20}\./.test(name))
    .map((name) => Number(name.slice(0, DIGITS)));
}
