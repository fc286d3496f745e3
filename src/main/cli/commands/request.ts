import { InvalidArgumentError, type Command } from 'commander';
import { ErrorCode } from '../../../shared/error-codes.ts';
import { wholeNumber } from '../../tools/support/arguments.ts';
import { applies } from '../support/running-cluster.ts';

interface TrapFlags {
  broker?: number;
  client?: string;
  count?: number;
  response?: true;
}

export function define(command: Command): void {
  const trap = (name: string, meaning: string): Command =>
    command
      .command(name)
      .description(meaning)
      .argument('<type>', "Kafka's name for the request, such as Produce")
      .option('--broker <id>', 'only requests to this node', wholeNumber)
      .option('--client <id>', "only this client's requests; a broker's own are caught as broker-ID")
      .option('--count <n>', 'how many to catch (default: 1)', wholeNumber);
  const caught = (api: string, { broker, client, count }: TrapFlags) => ({
    api,
    nodeId: broker,
    clientId: client,
    count,
  });

  const drop = trap('drop', 'lose the next request, and break its connection');
  drop.option('--response', 'carry it out, and lose the response');
  applies(drop, (api: string, flags: TrapFlags) => {
    return { type: 'request.drop', ...caught(api, flags), lose: flags.response ? 'response' : 'request' };
  });

  const fail = trap('fail', 'answer the next request with an error');
  fail.argument('<error>', 'such as NOT_LEADER_OR_FOLLOWER, or its code', parseError);
  applies(fail, (api: string, errorCode: number, flags: TrapFlags) => {
    return { type: 'request.fail', ...caught(api, flags), errorCode };
  });
}

function parseError(text: string): number {
  const wanted = text.toUpperCase().replaceAll('-', '_');
  const [, code] =
    Object.entries(ErrorCode).find(([name, code]) => name === wanted || String(code) === text) ?? [];
  if (!code)
    throw new InvalidArgumentError("It must be one of Kafka's errors, such as NOT_ENOUGH_REPLICAS or 19.");
  return code;
}
