import { afterAll, beforeAll, expect, test } from 'vitest';
import { brokerlab, launch, serve, type Served } from '../../support/serve.ts';

let served: Served;
beforeAll(async () => void (served = await serve()));
afterAll(() => served.dispose());

const argsOf = (line: string) => [...line.split(' '), '--bootstrap-server', served.bootstrap];

test('a pipe of lines comes out again whole and in order', async () => {
  const input = Array.from({ length: 50_000 }, (_, index) => `行 ${index}\n`).join('');
  expect(await brokerlab(argsOf('console-producer --topic lines'), { input })).toMatchObject({
    code: 0,
    stdout: '',
    stderr: '',
  });
  const { code, stdout } = await brokerlab(
    argsOf('console-consumer --topic lines --from-beginning --max-messages 50000'),
  );
  expect([code, stdout === input]).toEqual([0, true]);
});

test('an interrupted console-consumer commits and leaves its group', async () => {
  await brokerlab(argsOf('console-producer --topic live'), { input: 'hello there\n' });
  const consumer = launch(argsOf('console-consumer --topic live --group g --from-beginning'));
  await consumer.line('hello');
  consumer.child.kill('SIGINT');
  expect(await consumer.ended).toMatchObject({ code: 0, stderr: 'Processed a total of 1 messages\n' });
  const { stdout, stderr } = await brokerlab(argsOf('consumer-groups --describe --group g'));
  expect(stdout).toMatch(/\ng +live +0 +1 +1 +0 /);
  expect(stderr).toContain('has no active members');
});

test('a failure is one line on standard error and a non-zero exit', async () => {
  expect(await brokerlab(argsOf('topics --describe --topic absent'))).toMatchObject({
    code: 1,
    stdout: '',
    stderr: "error: Topic 'absent' does not exist as expected\n",
  });
});
