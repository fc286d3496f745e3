import { InvalidArgumentError, Option, type Command } from 'commander';
import { ErrorCode } from '../../../shared/error-codes.ts';
import type { Parameter, Target } from '../../../shared/faults/declaration.ts';
import { faultSchema, KIND_BY_TYPE } from '../../../shared/faults/fault.ts';
import type { LinkEnd } from '../../../shared/faults/reach.ts';
import { wholeNumber } from '../../tools/support/arguments.ts';
import { applies } from './running-cluster.ts';

/** Gives some of a fault's fields, once the command line has been parsed. */
type Reader = () => object;

const END = 'a node\'s id, an actor\'s name, "outside" for clients on sockets, or "clients" for all';

const TARGETS: Record<Target, (command: Command) => Reader[]> = {
  node: (command) => [argument(command, 'nodeId', 'id', 'a broker, or 100 for the controller', wholeNumber)],
  broker: (command) => [argument(command, 'nodeId', 'id', 'a broker', wholeNumber)],
  link: (command) => [
    argument(command, 'from', 'from', END, parseEnd),
    argument(command, 'to', 'to', 'the other end', parseEnd),
    flag(command, new Option('--one-way', 'leave the way back alone'), (isOneWay) => ({
      bothWays: !isOneWay,
    })),
  ],
  requests(command) {
    command
      .option('--broker <id>', 'only requests to this node', wholeNumber)
      .option('--client <id>', "only this client's requests; a broker's own are caught as broker-ID")
      .option('--count <n>', 'how many to catch (default: 1)', wholeNumber);
    return [
      argument(command, 'api', 'type', "Kafka's name for the request, such as Produce", String),
      () => {
        const { broker, client, count } = command.opts<Record<string, unknown>>();
        return { nodeId: broker, clientId: client, count };
      },
    ];
  },
};

/** Gives a command, such as `net`, a subcommand for each kind of fault that is declared under it. */
export function defineFaults(parent: Command): void {
  for (const { type, on, parameters, command: words, meaning } of Object.values(KIND_BY_TYPE)) {
    const [parentName, name = ''] = words.split(' ');
    if (parentName !== parent.name()) continue;
    const command = parent.command(name).description(meaning);
    const readers = [
      ...TARGETS[on](command),
      ...Object.entries(parameters).flatMap(([field, parameter]) => ask(command, field, parameter)),
    ];
    applies(command, () => faultSchema.parse(Object.assign({ type }, ...readers.map((read) => read()))));
  }
}

function ask(command: Command, field: string, parameter: Parameter): Reader[] {
  switch (parameter.input) {
    case 'number':
      return [argument(command, field, parameter.placeholder, parameter.meaning, wholeNumber)];
    case 'error':
      return [argument(command, field, 'error', 'such as NOT_LEADER_OR_FOLLOWER, or its code', parseError)];
    case 'choice':
      return [
        () => ({ [field]: parameter.schema.options[0] }),
        ...Object.entries(parameter.flags).map(([value, meaning]) =>
          flag(command, new Option(`--${value}`, meaning), (isSet) => (isSet ? { [field]: value } : {})),
        ),
      ];
  }
}

function argument(
  command: Command,
  field: string,
  placeholder: string,
  meaning: string,
  parse: (text: string) => unknown,
): Reader {
  const index = command.registeredArguments.length;
  command.argument(`<${placeholder}>`, meaning, parse);
  return () => ({ [field]: command.processedArgs[index] as unknown });
}

function flag(command: Command, option: Option, fieldsFor: (isSet: boolean) => object): Reader {
  command.addOption(option);
  return () => fieldsFor(command.getOptionValue(option.attributeName()) === true);
}

function parseEnd(text: string): LinkEnd {
  return /^\d+$/.test(text) ? Number(text) : text;
}

function parseError(text: string): number {
  const wanted = text.toUpperCase().replaceAll('-', '_');
  const [, code] =
    Object.entries(ErrorCode).find(([name, code]) => name === wanted || String(code) === text) ?? [];
  if (!code)
    throw new InvalidArgumentError("It must be one of Kafka's errors, such as NOT_ENOUGH_REPLICAS or 19.");
  return code;
}
