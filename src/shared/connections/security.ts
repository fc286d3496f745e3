export const SASL_MECHANISMS = ['SCRAM-SHA-512', 'SCRAM-SHA-256', 'PLAIN'] as const;
export type SaslMechanism = (typeof SASL_MECHANISMS)[number];

export interface Login {
  readonly mechanism: SaslMechanism;
  readonly username: string;
  readonly password: string;
}

/** All in PEM. The broker's certificate and host name are always verified. */
export interface TlsOptions {
  /** Without it, the system's roots. */
  readonly ca?: string | undefined;
  readonly certificate?: string | undefined;
  readonly key?: string | undefined;
  readonly keyPassword?: string | undefined;
}

/** How a listener is reached. It holds secrets, so it is never part of a state, an event or an error. */
export interface Security {
  readonly tls?: TlsOptions | undefined;
  readonly login?: Login | undefined;
}
