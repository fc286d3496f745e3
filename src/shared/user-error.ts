/** A refusal that names its cause in words meant for the user. Any other error is a bug of ours. */
export class UserError extends Error {
  override readonly name: string = 'UserError';
}
