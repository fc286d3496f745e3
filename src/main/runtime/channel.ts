/** Our end of an ordered, two-way stream of messages. Sending hands over the message and its buffers. */
export interface Channel<Out> {
  send(message: Out): void;
  close(): void;
}

/** Hears from the other end. It hears nothing more once either end has closed. */
export interface Receiver<In> {
  onMessage(message: In): void;
  /** The other end closed, died or was not listening. Not called for our own `close`. */
  onClose(cause?: Error): void;
}

/** Opens a channel to `host:port`. It can be sent to at once, and a refusal arrives as `onClose`. */
export type Dial<Out, In> = (address: string, receiver: Receiver<In>) => Channel<Out>;
