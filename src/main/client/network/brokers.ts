import type { ClientSettings } from '../../../shared/settings/client.ts';
import { InvalidSettingError } from '../../../shared/settings/parse.ts';
import { addressOf } from '../../protocol/transport.ts';
import { Signal } from '../../runtime/signal.ts';
import type { ClientEnvironment } from '../environment.ts';
import { ClientError } from '../errors.ts';
import { BrokerLink } from './broker-link.ts';

export interface BrokerNode {
  readonly nodeId: number;
  readonly host: string;
  readonly port: number;
  readonly rack?: string | null;
}

/** Java also takes a listener's name in front, as in `PLAINTEXT://host:9092`. */
const BOOTSTRAP_ENTRY = /^(?:\w+:\/\/)?([^\s/]+:(\d{1,5}))$/;

function bootstrapAddresses(entries: readonly string[]): string[] {
  const addresses = entries.filter(Boolean).map((entry) => {
    const [, address, port] = BOOTSTRAP_ENTRY.exec(entry) ?? [];
    if (address && Number(port) <= 0xffff) return address;
    throw new InvalidSettingError(`Invalid entry ${entry} in bootstrap.servers: it must be host:port.`);
  });
  if (addresses.length === 0)
    throw new InvalidSettingError('bootstrap.servers must name at least one host:port.');
  return addresses;
}

const PREFERENCE = { ready: 0, connecting: 1, idle: 2, 'backing-off': 3, closed: 4 };

/** The brokers that a client knows of, and its connections to them. */
export class Brokers {
  /** A link became ready, was lost, or may be dialled again. */
  readonly changed = new Signal();
  readonly lost = new Signal();
  readonly #environment: ClientEnvironment;
  readonly #settings: ClientSettings;
  readonly #bootstrap: readonly string[];
  readonly #links = new Map<string, BrokerLink>();
  #addresses = new Map<number, string>();
  #closed = false;

  constructor(environment: ClientEnvironment, settings: ClientSettings) {
    this.#environment = environment;
    this.#settings = settings;
    this.#bootstrap = bootstrapAddresses(settings['bootstrap.servers']);
  }

  update(nodes: readonly BrokerNode[]): void {
    this.#addresses = new Map(nodes.map((node) => [node.nodeId, addressOf(node)]));
  }

  /** Undefined unless the broker was in the last metadata. */
  byId(nodeId: number): BrokerLink | undefined {
    const address = this.#addresses.get(nodeId);
    return address === undefined ? undefined : this.at(address);
  }

  /** A broker answers one connection in order, so what must not wait behind a fetch takes a lane of its own. */
  at(address: string, lane = ''): BrokerLink {
    const key = lane + address;
    let link = this.#links.get(key);
    if (!link) {
      link = new BrokerLink(this.#environment, this.#settings, address, {
        onLinkChanged: () => this.changed.notify(),
        onLinkLost: () => this.lost.notify(),
      });
      if (this.#closed) link.close();
      this.#links.set(key, link);
    }
    return link;
  }

  /** For a request that any broker can answer. When all known ones fail, it starts over (KIP-899). */
  leastLoaded(): BrokerLink {
    const links = [...this.#addresses.values()].map((address) => this.at(address));
    if (links.every((link) => link.failures > 0))
      links.push(...this.#bootstrap.map((address) => this.at(address)));
    const [best] = this.#environment.random
      .shuffled(links)
      .sort(
        (a, b) =>
          PREFERENCE[a.state] - PREFERENCE[b.state] ||
          a.inFlightCount - b.inFlightCount ||
          a.failures - b.failures,
      );
    if (!best) throw new ClientError('ILLEGAL_STATE', 'No broker is known.');
    return best;
  }

  close(): void {
    this.#closed = true;
    for (const link of this.#links.values()) link.close();
  }
}
