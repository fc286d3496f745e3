import { shellQuote } from '../../shared/shell-quote.ts';
import { GO, JAVA, NODE, PYTHON } from './programs.ts';

export const CLIENTS = ['Java', 'Python', 'Go', 'Node', 'kcat'] as const;
export type Client = (typeof CLIENTS)[number];
export type Role = 'produce' | 'consume';

export interface Target {
  servers: readonly string[];
  topic: string;
  group: string;
}

export interface Snippet {
  /** Where to save it. A shell command has none. */
  file?: string;
  /** What installs the client and runs the file. */
  run?: string;
  code: string;
}

/** A string literal of Java, Python, Go or JavaScript. Java reads `\u000a` as a line break, but JSON spells that `\n`. */
const quote = (text: string): string => JSON.stringify(text.toWellFormed());

/**
 * Whole programs that lose nothing: a producer waits for all replicas and reports a failure, and a consumer commits
 * only what it has processed. All hash keys as Java does.
 */
export function snippetOf(client: Client, role: Role, target: Target): Snippet {
  const { servers, topic, group } = target;
  const isProducer = role === 'produce';
  const texts = {
    servers: quote(servers.join()),
    list: servers.map(quote).join(', '),
    topic: quote(topic),
    group: quote(group),
  };
  switch (client) {
    case 'Java': {
      const file = isProducer ? 'Produce.java' : 'Consume.java';
      return { file, run: `java -cp 'libs/*' ${file}`, code: JAVA[role](texts) };
    }
    case 'Python':
      return {
        file: `${role}.py`,
        run: `pip install confluent-kafka\npython ${role}.py`,
        code: PYTHON[role](texts),
      };
    case 'Go':
      return { file: 'main.go', run: `go mod init ${role} && go mod tidy\ngo run .`, code: GO[role](texts) };
    case 'Node':
      return { file: `${role}.mjs`, run: `npm install kafkajs\nnode ${role}.mjs`, code: NODE[role](texts) };
    case 'kcat': {
      const kcat = `kcat -b ${shellQuote(servers.join())}`;
      const safely = '-X enable.idempotence=true -X acks=all -X partitioner=murmur2_random';
      return {
        code: isProducer
          ? `echo 'key:hello' | ${kcat} -P -t ${shellQuote(topic)} -K : \\\n  ${safely}\n`
          : `${kcat} -u -f '%k: %s\\n' \\\n  -X auto.offset.reset=earliest -X isolation.level=read_committed \\\n  -G ${shellQuote(group)} -- ${shellQuote(topic)}\n`,
      };
    }
  }
}
