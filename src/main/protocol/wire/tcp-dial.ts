import type { Process } from '../../runtime/process.ts';
import { connect, type Socket } from '../../runtime/tcp.ts';
import { tlsRefusal } from '../../runtime/tls.ts';
import { MalformedError } from '../bytes/byte-reader.ts';
import { ErrorCode, KafkaError } from '../errors.ts';
import type { KafkaDial, ResponseMessage } from '../transport.ts';
import { decodeResponse, encodeRequest, expectsResponse, refused } from './envelope.ts';
import { FrameSplitter } from './frames.ts';

/** Above any real fetch, and below what the first bytes of an HTTP or SSH server's answer claim. */
const MAX_RESPONSE_BYTES = 2 ** 30;
/** How a TLS server begins its answer to anything else. */
const TLS_ALERT = Buffer.of(0x15, 0x03);

/** Reaches any Kafka over TCP. The sockets belong to the process: they freeze with it and close when it exits. */
export function tcpDial(process: Process, openSocket: (address: string) => Socket = connect): KafkaDial {
  return (address, receiver) => {
    const socket = openSocket(address);
    const frames = new FrameSplitter(MAX_RESPONSE_BYTES);
    const unanswered: Omit<ResponseMessage, 'body'>[] = [];
    let open = true;
    let isFirst = true;

    const close = (): void => {
      open = false;
      forgetExit();
      socket.close();
    };
    const forgetExit = process.onExit(close);

    const hangUp = (cause?: Error): void => {
      socket.close();
      process.deliver(() => {
        if (!open) return;
        close();
        receiver.onClose(cause);
      });
    };
    const refuse = (message: string): void =>
      hangUp(new KafkaError(ErrorCode.SASL_AUTHENTICATION_FAILED, message));

    const decodeInto = (responses: ResponseMessage[]): void => {
      for (let frame = frames.next(); frame; frame = frames.next()) {
        const request = unanswered.shift();
        if (!request) throw new MalformedError('A response has no request.');
        responses.push(decodeResponse(frame, request));
      }
    };

    socket.attach({
      onData(bytes) {
        if (isFirst && bytes.subarray(0, 2).equals(TLS_ALERT))
          return refuse(`The broker at ${address} expects TLS on that port.`);
        isFirst = false;
        frames.push(bytes);
        const responses: ResponseMessage[] = [];
        const unreadable = refused(() => decodeInto(responses));
        for (const response of responses) process.deliver(() => open && receiver.onMessage(response));
        if (unreadable) hangUp();
      },
      room: () => frames.room(),
      onEnd(error) {
        const refusal = tlsRefusal(address, error);
        if (refusal) refuse(refusal);
        else hangUp(error);
      },
    });

    return {
      send(request) {
        if (!open) return;
        const { api, version, correlationId } = request;
        socket.write(encodeRequest(request));
        if (expectsResponse(request)) unanswered.push({ api, version, correlationId });
      },
      close,
    };
  };
}
