import { Option } from 'commander';
import { statSync } from 'node:fs';
import { UserError } from '../../../shared/user-error.ts';

export const forceOption = (): Option => new Option('--force', 'replace the file if it exists');

/** An empty file, such as mktemp makes, holds nothing to lose. */
export function checkReplaceable(path: string, { force }: { force?: true }): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new UserError(`${path} is not a file.`);
  if (stats?.size && !force)
    throw new UserError(`${path} exists. Choose another name, or replace it with --force.`);
}
