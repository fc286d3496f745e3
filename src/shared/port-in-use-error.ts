import { UserError } from './user-error.ts';

export class PortInUseError extends UserError {
  override readonly name: string = 'PortInUseError';
  readonly port: number;

  constructor(host: string, port: number) {
    super(`Port ${port} on ${host} is in use by another program.`);
    this.port = port;
  }
}
