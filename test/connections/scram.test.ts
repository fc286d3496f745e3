import { expect, test } from 'vitest';
import { exchangeFor } from '../../src/main/protocol/security/mechanisms.ts';

function begin(username = 'alice') {
  const exchange = exchangeFor({ mechanism: 'SCRAM-SHA-256', username, password: 'hunter2' }, 'broker:1');
  const first = exchange.next().value as string;
  return { exchange, first, nonce: first.split(',r=')[1] };
}

test('a user name cannot add a field to the message', () => {
  expect(begin('a,r=b').first).toMatch(/^n,,n=a=2Cr=3Db,r=\w+$/);
});

test('a broker that cannot sign the exchange is not trusted', () => {
  const { exchange, nonce } = begin();
  exchange.next(`r=${nonce}more,s=c2FsdA==,i=4096`);
  expect(() => exchange.next('v=AAAA')).toThrow('did not prove that it knows the password');
});

test.for(['r=another,s=c2FsdA==,i=4096', 'r=NONCE,s=c2FsdA==,i=1', 'r=NONCE,s=c2FsdA==,i=2000000000', ''])(
  'no proof is sent for the challenge "%s"',
  (challenge) => {
    const { exchange, nonce } = begin();
    expect(() => exchange.next(challenge.replace('NONCE', nonce))).toThrow('did not prove');
  },
);
