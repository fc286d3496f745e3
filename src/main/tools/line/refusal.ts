import { UserError } from '../../../shared/user-error.ts';

/** The terminal's own refusal of a line, as against a tool's error. */
export class TerminalError extends UserError {}
