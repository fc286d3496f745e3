import { UserError } from '../../shared/user-error.ts';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
};

/** Puts a failed system call into words. Any other error is returned as it is. */
export function fileFailure(error: unknown, verb: 'read' | 'write', name: string): unknown {
  const { code, errno } = error as NodeJS.ErrnoException;
  if (code === undefined || errno === undefined) return error;
  return new UserError(`Cannot ${verb} ${name}: ${CAUSES[code] ?? code}.`);
}
