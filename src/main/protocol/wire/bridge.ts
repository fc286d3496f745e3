import type { Channel, Receiver } from '../../runtime/channel.ts';
import type { Socket } from '../../runtime/tcp.ts';
import { ErrorCode } from '../errors.ts';
import { ApiVersions } from '../messages/api-versions.ts';
import { Fetch } from '../messages/fetch.ts';
import type { WireApi } from '../schema/define.ts';
import type { RequestMessage, ResponseMessage } from '../transport.ts';
import { decodeRequest, encodeResponse, refused } from './envelope.ts';
import { FrameSplitter } from './frames.ts';

export const MAX_UNANSWERED = 8;

const TOO_NEW = ApiVersions.completeResponse({
  errorCode: ErrorCode.UNSUPPORTED_VERSION,
  apiKeys: [
    { apiKey: ApiVersions.key, minVersion: ApiVersions.minVersion, maxVersion: ApiVersions.maxVersion },
  ],
});

type Open = (receiver: Receiver<ResponseMessage>) => Channel<RequestMessage>;

/**
 * Joins an outside client's socket to a channel that answers every request, in order.
 * It stops reading whenever either side falls behind, so neither can make it hold more than a few messages.
 */
export function bridgeSocket(
  socket: Socket,
  open: Open,
  served: readonly WireApi[],
  maxRequestBytes: number,
): void {
  const frames = new FrameSplitter(maxRequestBytes);
  const unanswered: ReturnType<typeof decodeRequest>[] = [];
  let waitingFrame: Buffer | undefined;
  let state: 'open' | 'ended' | 'closed' = 'open';

  const close = (): void => {
    state = 'closed';
    channel.close();
    socket.close();
  };

  // A fetch can have a very large answer, so nothing follows one until that answer is on its way.
  const hasRoom = (): boolean =>
    unanswered.length < MAX_UNANSWERED && unanswered.at(-1)?.api !== Fetch && !socket.congested;

  const forward = (): void => {
    while ((waitingFrame ??= frames.next()) && hasRoom()) {
      const request = decodeRequest(waitingFrame, served);
      waitingFrame = undefined;
      unanswered.push(request);
      channel.send(request);
    }
  };

  const advance = (): void => {
    if (state === 'closed') return;
    if (refused(forward)) close();
    else if (waitingFrame) socket.pause();
    // Only now, as a client may hang up straight after writes with acks=0, which must still be carried out.
    else if (state === 'ended') close();
    else socket.resume();
  };

  const channel = open({
    onMessage(response) {
      const body = unanswered.shift()?.tooNew ? TOO_NEW : response.body;
      if (body !== undefined && refused(() => socket.write(encodeResponse({ ...response, body })))) close();
      advance();
    },
    onClose: close,
  });

  socket.attach({
    onData(bytes) {
      frames.push(bytes);
      advance();
    },
    room: () => frames.room(),
    onDrain: advance,
    onEnd() {
      state = 'ended';
      advance();
    },
  });
}
