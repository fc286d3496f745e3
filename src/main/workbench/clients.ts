import type { Overrides } from '../../shared/settings/setting.ts';
import { UserError } from '../../shared/user-error.ts';
import type { ClientEnvironment } from '../client/environment.ts';
import { guardedDial } from '../protocol/security/read-only.ts';
import type { KafkaDial } from '../protocol/transport.ts';
import { LiveProcess } from './live-process.ts';
import type { Endpoint, Intent, Scope } from './scope.ts';

/** The way to a scope's brokers. One for reading can change nothing, whatever its client asks. */
export function endpointOf(scope: Scope, intent: Intent): Endpoint {
  if (scope.entry().kind === 'lab')
    throw new UserError('A lab runs on its own time, so no other client can join it.');
  const endpoint = scope.endpoint?.(intent) ?? scope.engine.cluster;
  return {
    bootstrapServers: endpoint.bootstrapServers,
    dialFrom: (process): KafkaDial =>
      guardedDial(process, endpoint.dialFrom(process), () => intent === 'read'),
  };
}

/** A process from which the built-in clients reach a cluster of the user's, or a connection. */
export class ScopeClient extends LiveProcess {
  readonly environment: ClientEnvironment;
  /** To be spread into a client's settings. */
  readonly settings: Overrides;

  /** `name` is its client id, and its host on a cluster's network. */
  constructor(scope: Scope, intent: Intent, name: string) {
    super(name);
    const { process, random } = this;
    const endpoint = endpointOf(scope, intent);
    this.environment = { process, dial: endpoint.dialFrom(process), random };
    this.settings = { 'bootstrap.servers': endpoint.bootstrapServers, 'client.id': name };
  }
}
