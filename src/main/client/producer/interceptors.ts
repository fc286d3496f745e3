import { asError } from '../errors.ts';
import type { Session } from '../network/session.ts';
import type { ProducerInterceptor, ProducerRecord, SendCallback } from './record.ts';

/** Runs the interceptors in order. One that throws is skipped, and the next gets what it was given. */
export function intercept(
  session: Session,
  interceptors: readonly ProducerInterceptor[],
  original: ProducerRecord,
  callback: SendCallback | undefined,
): [ProducerRecord, SendCallback] {
  const forEach = (call: (interceptor: ProducerInterceptor) => void): void => {
    for (const interceptor of interceptors) {
      try {
        call(interceptor);
      } catch (error) {
        session.emit({ type: 'interceptor-failed', message: asError(error).message });
      }
    }
  };
  let record = original;
  forEach((interceptor) => (record = interceptor.onSend?.(record) ?? record));
  return [
    { ...record, sendId: original.sendId },
    (metadata, error) => {
      forEach((interceptor) => interceptor.onAcknowledgement?.(metadata, error));
      callback?.(metadata, error);
    },
  ];
}
