import type { Security } from '../../../shared/connections/security.ts';
import type { Process } from '../../runtime/process.ts';
import { connect } from '../../runtime/tcp.ts';
import { tlsConnector } from '../../runtime/tls.ts';
import type { ResponseOf } from '../api.ts';
import { ErrorCode, KafkaError } from '../errors.ts';
import { ApiVersions } from '../messages/api-versions.ts';
import { SaslHandshake } from '../messages/sasl.ts';
import type { KafkaDial } from '../transport.ts';
import { tcpDial } from '../wire/tcp-dial.ts';
import { ownRequest, SaslChannel } from './sasl-channel.ts';

const refusal = (message: string): KafkaError =>
  new KafkaError(ErrorCode.SASL_AUTHENTICATION_FAILED, message);

/** Gives each process its way to a cluster over TCP, with TLS and SASL as asked. */
export function secureDials({ tls, login }: Security): (process: Process) => KafkaDial {
  const open = tls ? tlsConnector(tls) : connect;
  /** Once the cluster has served a request, a connection that ends is no sign of a wrong choice. */
  let isProven = false;

  const explaining =
    (dial: KafkaDial): KafkaDial =>
    (address, receiver) => {
      let offersSasl = false;
      let isAnswered = false;
      let channel = dial(address, {
        onMessage(message) {
          isAnswered = true;
          if (message.api === ApiVersions) {
            const { apiKeys } = message.body as ResponseOf<typeof ApiVersions>;
            offersSasl = apiKeys.some(({ apiKey }) => apiKey === SaslHandshake.key);
          } else isProven = true;
          receiver.onMessage(message);
        },
        onClose(cause) {
          if (cause instanceof KafkaError || isProven) return receiver.onClose(cause);
          if (offersSasl && !login) return askForMechanisms();
          const { code = '' } = (cause ?? {}) as NodeJS.ErrnoException;
          const isCutShort = !isAnswered && (!cause || code === 'ECONNRESET' || code === 'EPIPE');
          receiver.onClose(
            tls && isCutShort
              ? refusal(
                  `The broker at ${address} hung up during the TLS handshake. That port may not use TLS, or may ask for a client certificate.`,
                )
              : cause,
          );
        },
      });

      /** A SASL listener hangs up on a stranger without a word, but tells a handshake what it takes. */
      function askForMechanisms(): void {
        channel = dial(address, {
          onMessage({ body }) {
            channel.close();
            const { mechanisms } = body as ResponseOf<typeof SaslHandshake>;
            const message = `The broker at ${address} asks for a user name and password, by ${mechanisms.join(', ')}.`;
            receiver.onClose(mechanisms.length > 0 ? refusal(message) : undefined);
          },
          onClose: () => receiver.onClose(),
        });
        channel.send(ownRequest(SaslHandshake, { mechanism: '' }));
      }

      return { send: (request) => channel.send(request), close: () => channel.close() };
    };

  return (process) => {
    const dial = explaining(tcpDial(process, open));
    return login ? (address, receiver) => new SaslChannel(process, login, dial, address, receiver) : dial;
  };
}
