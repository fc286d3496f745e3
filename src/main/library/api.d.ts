// The package's published types. They import nothing, and start-cluster.ts is checked against them.
/// <reference lib="esnext.disposable" />

/** Kafka's names, such as `min.insync.replicas`. */
export type Settings = Record<string, string | number | boolean>;

export interface TopicOptions {
  partitions?: number;
  replicationFactor?: number;
  /** In place of the two counts: the brokers of each partition, of which the first leads. */
  replicas?: number[][];
  settings?: Settings;
}

export interface ClusterOptions {
  /** By default 3, or one for each rack label if there are more. They are numbered from 0. */
  brokers?: number;
  /** Dealt to the brokers in order, repeating. By default a, b and c. */
  racks?: string[];
  /** The controller runs on a broker, rather than as node 100. */
  combined?: boolean;
  settings?: Settings;
  /** Topics to create, by name. */
  topics?: Record<string, TopicOptions>;
}

/** A node's id, or `'outside'` for your own clients. */
export type LinkEnd = number | 'outside';

export interface OnNode {
  nodeId: number;
}

export interface OnLink {
  from: LinkEnd;
  to: LinkEnd;
  /** By default true. */
  bothWays?: boolean;
}

/** Which requests a fault catches. */
export interface RequestTrap {
  /** Kafka's name for the request, such as `Produce`. */
  api: string;
  /** By default, whichever node gets one first. */
  nodeId?: number;
  /** By default, any client's. */
  clientId?: string;
  /** By default 1. */
  count?: number;
}

// Written by `npm run lab-schema`, from shared/faults/kinds.ts.
/** It stays in force until it is healed or used up. */
export type Fault =
  /** Cut a node off from the other brokers and the controller; clients still reach it. */
  | ({ type: 'net.isolate' } & OnNode)
  /** Block a broker's replica fetches; its heartbeats go on. */
  | ({ type: 'net.stall' } & OnNode)
  /** Block a link. */
  | ({ type: 'net.cut' } & OnLink)
  /** Slow a link down. */
  | ({ type: 'net.delay'; delayMs: number } & OnLink)
  /** Lose the next request, or only its response, and break its connection. */
  | ({ type: 'request.drop'; lose: 'request' | 'response' } & RequestTrap)
  /** Answer the next request with one of Kafka's errors, without carrying it out. */
  | ({ type: 'request.fail'; errorCode: number } & RequestTrap)
  /** Fail every write to a broker's disk, until the fault is cleared. */
  | ({ type: 'disk.fill' } & OnNode);

export interface PartitionStatus {
  partition: number;
  /** -1 where there is none. */
  leader: number;
  leaderEpoch: number;
  replicas: readonly number[];
  isr: readonly number[];
  highWatermark: number;
}

export interface ClusterStatus {
  /** Its id is -1 where none is active. */
  controller: { id: number; epoch: number };
  brokers: {
    id: number;
    rack: string;
    address: string;
    state: 'starting' | 'running' | 'frozen' | 'stopping' | 'stopped' | 'killed' | 'powered-off';
  }[];
  topics: { name: string; partitions: PartitionStatus[] }[];
}

export type Verdict =
  'lost' | 'written-despite-error' | 'skipped' | 'duplicated' | 'reordered' | 'redelivered';

/** The records of one partition that met the same fate for the same reason. */
export interface Finding {
  verdict: Verdict;
  topic: string;
  partition: number;
  count: number;
  /** Worked out from the wire, and not seen. */
  inferred: boolean;
  /** The chain of causes and the cure, in English. */
  cause: string;
}

export interface Ledger {
  /** Records that brokers acknowledged, to any client. */
  acknowledged: number;
  /** The count of records under each verdict. */
  verdicts: Record<Verdict, number>;
  findings: Finding[];
}

/** Each action resolves once it has been applied, and rejects with the cause if it is refused. */
export interface Cluster extends AsyncDisposable {
  /** Such as `127.0.0.1:40001,127.0.0.1:40002`. */
  readonly bootstrapServers: string;
  /** The same addresses as a list, by broker id. */
  readonly brokers: string[];
  /** Shows this cluster in a browser. */
  readonly uiUrl: string;
  /** The temporary folder, which the command line takes as `--data`. */
  readonly dataDir: string;

  createTopic(name: string, options?: TopicOptions): Promise<void>;
  status(): Promise<ClusterStatus>;
  /** The id of the partition's leader, or -1. The partition is 0 unless given. */
  leaderOf(topic: string, partition?: number): Promise<number>;

  /** Shuts a broker or the controller down cleanly, handing leaderships over first. */
  stop(nodeId: number): Promise<void>;
  /** Ends it at once, as `kill -9` does. */
  kill(nodeId: number): Promise<void>;
  /** Kills it, and loses what it had not flushed. */
  powerOff(nodeId: number): Promise<void>;
  /** Suspends it, with its connections left open. */
  freeze(nodeId: number): Promise<void>;
  /** Kills it, and empties its disk. */
  wipe(nodeId: number): Promise<void>;
  /** Starts it again, or thaws it. */
  start(nodeId: number): Promise<void>;
  inject(fault: Fault): Promise<void>;
  /** Ends every injected fault. Nodes that are down stay down. */
  heal(): Promise<void>;

  ledger(): Promise<Ledger>;
  /** Saves the whole cluster, for the app to open. */
  exportSnapshot(path: string): Promise<void>;
  /** Ends the cluster's process, frees its ports and deletes its folder. It may be called again. */
  dispose(): Promise<void>;
}

/** Starts a cluster on free loopback ports, in a temporary folder, and resolves once it takes writes. */
export function startCluster(options?: ClusterOptions): Promise<Cluster>;
