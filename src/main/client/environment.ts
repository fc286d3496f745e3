import type { ClientEvent } from '../../shared/events/client.ts';
import type { KafkaDial } from '../protocol/transport.ts';
import type { Process } from '../runtime/process.ts';
import type { Random } from '../runtime/random.ts';

/** All that a client knows of the world. Killing the process crashes the client. */
export interface ClientEnvironment {
  readonly process: Process;
  readonly dial: KafkaDial;
  readonly random: Random;
  readonly emit?: (event: ClientEvent) => void;
}
