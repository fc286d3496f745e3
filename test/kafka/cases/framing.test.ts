import { connect } from 'node:net';
import { ApiVersions } from '../../../src/main/protocol/messages/api-versions.ts';
import { DescribeGroups } from '../../../src/main/protocol/messages/describe-groups.ts';
import { Fetch } from '../../../src/main/protocol/messages/fetch.ts';
import { Metadata } from '../../../src/main/protocol/messages/metadata.ts';
import { Produce } from '../../../src/main/protocol/messages/produce.ts';
import { referee } from '../support/referee.ts';
import type { Stage } from '../support/stage.ts';

const agree = referee();

/** A request of the given API and version, with correlation id 7 and no client id, its body in hex. */
function frame(apiKey: number, version: number, body = ''): Buffer {
  const header = Buffer.from('000000000000000000000007ffff', 'hex');
  header.writeInt32BE(header.length - 4 + body.length / 2);
  header.writeInt16BE(apiKey, 4);
  header.writeInt16BE(version, 6);
  return Buffer.concat([header, Buffer.from(body, 'hex')]);
}

/** The first responses to the bytes, in hex without their lengths, and then `closed` if the broker hung up. */
async function exchange(stage: Stage, bytes: Buffer, count = 1): Promise<string[]> {
  const [host, port] = stage.address(0).split(':');
  const socket = connect(Number(port), host);
  socket.write(bytes);
  const responses: string[] = [];
  let unread = Buffer.alloc(0);
  try {
    for await (const chunk of socket) {
      unread = Buffer.concat([unread, chunk]);
      while (unread.length >= 4 && unread.length >= 4 + unread.readInt32BE()) {
        const end = 4 + unread.readInt32BE();
        if (responses.push(unread.toString('hex', 4, end)) === count) return responses;
        unread = unread.subarray(end);
      }
    }
  } catch (error) {
    if (error.code !== 'ECONNRESET') throw error;
  }
  return [...responses, 'closed'];
}

/** DescribeGroups of no groups, whose answer is the same from any broker. */
const HARMLESS = frame(DescribeGroups.key, 0, '00000000');
const HARMLESS_ANSWER = '0000000700000000';

agree(
  'an ApiVersions request from the future is answered in version 0, on a connection that stays',
  async (stage) => {
    const [refusal, next] = await exchange(
      stage,
      Buffer.concat([frame(ApiVersions.key, 99, '00abcdef'), HARMLESS]),
      2,
    );
    stage.see('all but the highest version', refusal.slice(0, -4), '0000000700230000000100120000');
    stage.see('next request', next, HARMLESS_ANSWER);
  },
);

agree('the header of an ApiVersions response has no tagged fields', async (stage) => {
  const [response] = await exchange(stage, frame(ApiVersions.key, 3, '000261023100'));
  stage.see('correlation id and error', response.slice(0, 12), '000000070000');
  stage.see('the list follows at once', response.slice(12, 14) !== '00', true);
});

agree('spare bytes and unknown tagged fields are ignored', async (stage) => {
  stage.see('spare bytes', await exchange(stage, frame(DescribeGroups.key, 0, '00000000beef')), [
    HARMLESS_ANSWER,
  ]);
  const unknownTag = '016302beef';
  const flexible = frame(DescribeGroups.key, 5, `${unknownTag}0100${unknownTag}`);
  stage.see('unknown tags', await exchange(stage, flexible), ['0000000700000000000100']);
});

agree('a request that cannot be understood closes its connection', async (stage) => {
  const requests = {
    'unknown API': frame(999, 0),
    'version too new': frame(Metadata.key, 99, '000000'),
    'version too old': frame(Fetch.key, 3, '00'.repeat(20)),
    'Produce version 2, though advertised': frame(Produce.key, 2, '00010000000000000000'),
    'body cut short': frame(DescribeGroups.key, 0, '0000'),
    'list longer than the request': frame(DescribeGroups.key, 0, '7fffffff'),
    'null for a list that cannot be': frame(DescribeGroups.key, 0, 'ffffffff'),
    'empty frame': Buffer.from('00000000', 'hex'),
    'negative length': Buffer.from('ffffffff', 'hex'),
    'over socket.request.max.bytes': Buffer.from('06400001', 'hex'),
    HTTP: Buffer.from('GET / HTTP/1.1\r\n\r\n'),
  };
  for (const [label, bytes] of Object.entries(requests))
    stage.see(label, await exchange(stage, bytes), ['closed']);
  stage.see('another connection', await exchange(stage, HARMLESS), [HARMLESS_ANSWER]);
});
