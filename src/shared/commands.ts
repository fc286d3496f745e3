import { z } from 'zod';
import { consumerCommandSchema } from './actors/consumer.ts';
import { producerCommandSchema } from './actors/producer.ts';
import { clusterCommandSchema } from './cluster/commands.ts';
import { groupCommandSchema } from './groups/commands.ts';
import type { SendReceipt } from './records.ts';
import { adminCommandSchema } from './cluster/admin-commands.ts';
import { terminalCommandSchema } from './terminal.ts';
import { dropMessageSchema } from './traffic.ts';

/** Everything that can be done to a world. Buttons, the command line, lab files and replay all use these. */
export const commandSchema = z.discriminatedUnion('type', [
  ...clusterCommandSchema.options,
  dropMessageSchema,
  ...adminCommandSchema.options,
  ...producerCommandSchema.options,
  ...consumerCommandSchema.options,
  ...groupCommandSchema.options,
  ...terminalCommandSchema.options,
  /** Forgets every finding. What happens afterwards is judged as before. */
  z.strictObject({ type: z.literal('ledger.clear') }),
]);

export type Command = z.output<typeof commandSchema>;
/** A command as callers write it, with defaults left out. */
export type CommandInput = z.input<typeof commandSchema>;
/** Only `producer.send` has something to tell. */
export type CommandResult = SendReceipt | null;
