import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { COMMANDS } from './command-table.ts';
import { dataDirOf, onCluster } from './support/data-option.ts';
import { fail, failCommand, quietlyOnClosedPipe } from './failure.ts';
import { stopWithNpm } from './support/signals.ts';

process.on('uncaughtException', fail);
process.stdout.on('error', quietlyOnClosedPipe);
// With nobody left to read warnings, the work still goes on.
process.stderr.on('error', () => {});
stopWithNpm();

const program = onCluster(new Command('brokerlab'))
  .description(`${manifest.description}\nWith no command, opens the app.`)
  .version(manifest.version)
  .enablePositionalOptions()
  .helpCommand(true)
  .allowExcessArguments();

async function main(args: string[]): Promise<void> {
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary).allowExcessArguments(false);
    if (args.includes(name)) (await load()).define(command);
  }
  program.action(async () => {
    const [unknown] = program.args;
    if (unknown !== undefined) program.error(`error: unknown command '${unknown}'. See brokerlab --help.`);
    await (await import('./app/open.ts')).openApp(dataDirOf(program));
  });
  await program.parseAsync(args, { from: 'user' });
}

main(process.argv.slice(2)).catch(failCommand);
