import { Document } from 'yaml';
import { CONTROLLER_ID, LOOPBACK } from '../cluster/spec.ts';
import type { BrokerStatus, ClusterStatus, TopicStatus } from '../cluster/status.ts';
import type { Overrides } from '../settings/setting.ts';
import { shellQuote } from '../shell-quote.ts';
import { UserError } from '../user-error.ts';

const IMAGE = 'apache/kafka:4.4.0';
/** Apart from the lab's own, so that both can run while its records are pushed over. */
export const COMPOSE_PORT = 19_092;
const PORTS = { HOST: 9092, CONTROLLER: 9093, INTERNAL: 9094 };
const DATA = '/var/lib/kafka/data';
const MAX_PORT = 65_535;

const isLabOnly = (name: string): boolean => name.startsWith('lab.');
const brokerName = ({ id }: BrokerStatus): string => `broker-${id}`;

/** Compose fills in variables in every value, unless the dollar sign is doubled. */
const literal = (text: string): string => text.replaceAll('$', '$$$$');

/** The image pastes each variable into a properties file, which is read as Latin-1 and has escapes of its own. */
const property = (text: string): string =>
  text.replace(/[^ -~]|\\|^ /g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Real brokers in the shape of a cluster, with its settings and its topics, but none of its records. */
export function composeFile(cluster: ClusterStatus, firstPort = COMPOSE_PORT): string {
  const { brokers, combined, overrides } = cluster;
  if (firstPort < 1 || brokers.some(({ id }) => firstPort + id > MAX_PORT))
    throw new UserError(`The brokers' ports must lie between 1 and ${MAX_PORT}.`);
  const voters = combined
    ? brokers.map((broker) => `${broker.id}@${brokerName(broker)}:${PORTS.CONTROLLER}`)
    : [`${CONTROLLER_ID}@controller:${PORTS.CONTROLLER}`];
  const common = {
    ...Object.fromEntries(Object.entries(overrides).filter(([name]) => !isLabOnly(name))),
    'controller.quorum.voters': voters.join(),
    'controller.listener.names': 'CONTROLLER',
    'listener.security.protocol.map': Object.keys(PORTS)
      .map((name) => `${name}:PLAINTEXT`)
      .join(),
    'log.dirs': DATA,
  };
  const nodes: Record<string, object> = {};
  if (!combined) {
    const role = {
      'node.id': String(CONTROLLER_ID),
      'process.roles': 'controller',
      listeners: listening(['CONTROLLER']),
    };
    nodes.controller = node('controller', { ...common, ...role });
  }
  for (const broker of brokers) {
    const port = firstPort + broker.id;
    const settings = { ...common, ...brokerSettings(broker, combined, port) };
    nodes[brokerName(broker)] = {
      ...node(brokerName(broker), settings),
      ports: [`${LOOPBACK}:${port}:${PORTS.HOST}`],
    };
  }
  const topics = cluster.topics.filter(({ internal }) => !internal);
  const services = { ...nodes, ...(topics.length > 0 && { topics: topicsService(topics, brokers) }) };
  const volumes = Object.fromEntries(Object.keys(nodes).map((name) => [name, {}]));

  const document = new Document({ services, volumes });
  const leftOut = Object.keys(overrides).filter(isLabOnly);
  document.commentBefore = [
    ` Start it with "docker compose up -d". Clients connect to ${brokers.map(({ id }) => `${LOOPBACK}:${firstPort + id}`).join()}`,
    ...leftOut.map((name) => ` Left out, since only Brokerlab has it: ${name}`),
  ].join('\n');
  return document.toString({
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    lineWidth: 0,
    doubleQuotedAsJSON: true,
  });
}

const listening = (names: (keyof typeof PORTS)[]): string =>
  names.map((name) => `${name}://:${PORTS[name]}`).join();

function brokerSettings(broker: BrokerStatus, combined: boolean, port: number): Overrides {
  return {
    'node.id': String(broker.id),
    'process.roles': combined ? 'broker,controller' : 'broker',
    'broker.rack': broker.rack,
    listeners: listening(combined ? ['HOST', 'INTERNAL', 'CONTROLLER'] : ['HOST', 'INTERNAL']),
    'advertised.listeners': `HOST://${LOOPBACK}:${port},INTERNAL://${brokerName(broker)}:${PORTS.INTERNAL}`,
    'inter.broker.listener.name': 'INTERNAL',
  };
}

function node(name: string, settings: Overrides): object {
  const variables = Object.entries(settings).map(([setting, value]) => [
    `KAFKA_${setting.toUpperCase().replaceAll('.', '_')}`,
    literal(property(value)),
  ]);
  return {
    image: IMAGE,
    hostname: name,
    volumes: [`${name}:${DATA}`],
    environment: Object.fromEntries(variables),
  };
}

/** Runs once. A broker that has not registered yet fails a creation, so each is tried until it works. */
function topicsService(topics: readonly TopicStatus[], brokers: readonly BrokerStatus[]): object {
  const servers = brokers.map((broker) => `${brokerName(broker)}:${PORTS.INTERNAL}`).join();
  const creations = topics.map(({ name, partitions, overrides }) => {
    // A partition that is being moved is listed where it is going.
    const assignment = partitions.map(({ replicas, removingReplicas }) =>
      replicas.filter((id) => !removingReplicas.includes(id)).join(':'),
    );
    const isEven = new Set(assignment.map((replicas) => replicas.split(':').length)).size === 1;
    const placement = isEven
      ? ['--replica-assignment', assignment.join()]
      : [
          '--partitions',
          String(partitions.length),
          '--replication-factor',
          String(assignment[0]?.split(':').length),
        ];
    const settings = Object.entries(overrides).flatMap(([setting, value]) => [
      '--config',
      `${setting}=${value}`,
    ]);
    return ['create', ...[`--topic=${name}`, ...placement, ...settings].map(shellQuote)].join(' ');
  });
  const script = [
    'set -e',
    `create() { for _ in $(seq 30); do /opt/kafka/bin/kafka-topics.sh --bootstrap-server ${servers} --create --if-not-exists "$@" && return; sleep 2; done; return 1; }`,
    ...creations,
  ];
  return {
    image: IMAGE,
    depends_on: brokers.map(brokerName),
    entrypoint: ['bash', '-c', literal(script.join('\n'))],
  };
}
