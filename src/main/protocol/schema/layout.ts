/** One version of a message on the wire. */
export interface Layout {
  readonly version: number;
  /** Lengths are varints, and every struct ends with its tagged fields (KIP-482). */
  readonly flexible: boolean;
}

/** Kafka keeps to this in flexible versions too. */
export const MAX_STRING_BYTES = 0x7fff;
