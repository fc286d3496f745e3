import type { Command } from 'commander';
import { OMISSION_WORDS, type Omission } from '../../../shared/mirror/omissions.ts';
import { ADMIN_SETTINGS } from '../../../shared/settings/client.ts';
import type { End } from '../../client/mirror/side.ts';
import { guardedDial } from '../../protocol/security/read-only.ts';
import type { Process } from '../../runtime/process.ts';
import { clientProperties } from '../../tools/support/security.ts';
import { printable } from '../../tools/support/text.ts';
import { repeated } from '../../tools/support/tool.ts';
import { ProcessTerminal } from './process-terminal.ts';

type Side = 'from' | 'to';

export type EndFlags = Record<Side, string> &
  Partial<Record<`${Side}Config`, string> & Record<`${Side}Property`, string[]>>;

export function withEnds(command: Command): Command {
  for (const [side, role] of Object.entries({ from: 'source', to: 'target' }))
    command
      .requiredOption(`--${side} <servers>`, `the ${role}'s bootstrap servers`)
      .option(`--${side}-config <file>`, `client properties for the ${role}, such as its TLS and SASL`)
      .option(`--${side}-property <name=value>`, 'one such property; may be repeated', repeated);
  return command;
}

/** No request that would change a cluster leaves for one that is only to be read. */
export function endOf(process: Process, flags: EndFlags, side: Side, isReadOnly: boolean): End {
  const terminal = new ProcessTerminal(process);
  const own = clientProperties(terminal, ADMIN_SETTINGS, flags[`${side}Config`], flags[`${side}Property`]);
  const { environment } = terminal;
  return {
    environment: { ...environment, dial: guardedDial(process, environment.dial, () => isReadOnly) },
    settings: { 'client.id': 'mirror', ...own, 'bootstrap.servers': flags[side] },
  };
}

export const lineOf = ({ reason, subject, detail = '' }: Omission): string =>
  printable(OMISSION_WORDS.en[reason](subject, detail));
