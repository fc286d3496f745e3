import Sqlite, { type Statement } from 'better-sqlite3';
import type { Overrides } from '../../shared/settings/setting.ts';
import { ErrorCode, KafkaError } from '../protocol/errors.ts';
import { copyDatabase, openDatabase, type Database } from './database.ts';
import type { MetadataRecord } from './metadata-records.ts';
import { METADATA_MIGRATIONS } from './metadata-schema.ts';

/** One of the lab's machines: what an operator knows of a broker, whether or not it has registered. */
export interface Machine {
  readonly id: number;
  readonly rack: string;
  readonly port: number;
  /** Its broker was serving when the lab last ran, so it can go on where it left off. */
  readonly serving: boolean;
}

export interface ClusterDefinition {
  readonly clusterId: string;
  readonly combined: boolean;
  /** Broker i listens on this plus i, or on a free port if this is 0. */
  readonly basePort: number;
  /** How many brokers it began with. */
  readonly brokerCount: number;
  /** Kafka's server.properties, the same for every broker. */
  readonly settings: Overrides;
}

/** A stretch of time that the cluster spent in a snapshot. */
export interface Shelving {
  readonly fromMs: number;
  readonly toMs: number;
}

/** Each query gives metadata records as JSON, in an order in which they can be applied. */
const RECORD_QUERIES = [
  `SELECT json_object('type', 'producer-ids', 'nextProducerId', next_producer_id) FROM cluster`,
  `SELECT json_object('type', 'broker', 'broker', json(registration)) FROM brokers ORDER BY id`,
  `SELECT json_object('type', 'topic', 'topicId', id, 'name', name) FROM topics ORDER BY rowid`,
  `SELECT json_object('type', 'partition', 'topicId', topic_id, 'partition', partition, 'state', json(state))
     FROM partitions ORDER BY topic_id, partition`,
  `SELECT json_object('type', 'config', 'resource', json_object('kind', kind, 'name', resource),
     'name', name, 'value', value) FROM configs`,
];

/**
 * Stands for ZooKeeper or the KRaft log. A change is on the disk before anyone hears of it.
 * One that the disk refuses throws KAFKA_STORAGE_ERROR, and has not happened.
 */
export class MetadataStore {
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(path: string) {
    this.#database = openDatabase(path, METADATA_MIGRATIONS, 'FULL');
  }

  definition(): ClusterDefinition | undefined {
    const [definition] = this.#select<ClusterDefinition>(
      `SELECT json_object('clusterId', id, 'combined', combined, 'basePort', base_port,
         'brokerCount', broker_count, 'settings', json(settings)) FROM cluster`,
    );
    return definition && { ...definition, combined: Boolean(definition.combined) };
  }

  /** All or nothing: a folder never holds half a cluster. */
  create(definition: ClusterDefinition, machines: readonly Machine[]): void {
    const { clusterId, combined, basePort, brokerCount, settings } = definition;
    this.#atomically(() => {
      const sql =
        'INSERT INTO cluster (id, combined, base_port, broker_count, settings) VALUES (?, ?, ?, ?, ?)';
      this.#run(sql, clusterId, Number(combined), basePort, brokerCount, JSON.stringify(settings));
      for (const machine of machines) this.saveMachine(machine);
    });
  }

  machines(): Machine[] {
    return this.#select<Machine>(
      `SELECT json_object('id', id, 'rack', rack, 'port', port, 'serving', serving) FROM machines ORDER BY id`,
    ).map((machine) => ({ ...machine, serving: Boolean(machine.serving) }));
  }

  saveMachine({ id, rack, port, serving }: Machine): void {
    this.#run('REPLACE INTO machines VALUES (?, ?, ?, ?)', id, rack, port, Number(serving));
  }

  /** With 0, each broker takes a free port at its next start. */
  movePorts(basePort: number): void {
    this.#atomically(() => {
      this.#run('UPDATE cluster SET base_port = ?', basePort);
      for (const machine of this.machines())
        this.saveMachine({ ...machine, port: basePort && basePort + machine.id });
    });
  }

  removeMachine(id: number): void {
    this.#run('DELETE FROM machines WHERE id = ?', id);
  }

  /** Oldest first. */
  shelvings(): Shelving[] {
    return this.#select(
      `SELECT json_object('fromMs', from_ms, 'toMs', to_ms) FROM shelvings ORDER BY from_ms`,
    );
  }

  /** For a copy that is about to run for the first time. Its controller goes on in the same epoch. */
  unshelve({ fromMs, toMs }: Shelving, controllerEpoch: number): void {
    this.#atomically(() => {
      this.#run('REPLACE INTO shelvings VALUES (?, ?)', fromMs, toMs);
      this.#run('UPDATE cluster SET controller_epoch = ?', controllerEpoch - 1);
    });
  }

  copyTo(path: string): void {
    copyDatabase(this.#database, path);
  }

  /** Raises the controller epoch and returns it. */
  nextControllerEpoch(): number {
    this.#run('UPDATE cluster SET controller_epoch = controller_epoch + 1');
    return this.#prepared('SELECT controller_epoch FROM cluster').pluck().get() as number;
  }

  load(): { offset: number; records: MetadataRecord[] } {
    return {
      offset: this.#select<number>('SELECT json(metadata_offset) FROM cluster')[0] ?? 0,
      records: RECORD_QUERIES.flatMap((sql) => this.#select<MetadataRecord>(sql)),
    };
  }

  commit(offset: number, records: readonly MetadataRecord[]): void {
    this.#atomically(() => {
      for (const record of records) this.#write(record);
      this.#run('UPDATE cluster SET metadata_offset = ?', offset);
    });
  }

  close(): void {
    this.#database.close();
  }

  #write(record: MetadataRecord): void {
    switch (record.type) {
      case 'broker': {
        const { broker } = record;
        return this.#run('REPLACE INTO brokers VALUES (?, ?)', broker.id, JSON.stringify(broker));
      }
      case 'broker-removed':
        this.#run(`DELETE FROM configs WHERE kind = 'broker' AND resource = ?`, String(record.brokerId));
        return this.#run('DELETE FROM brokers WHERE id = ?', record.brokerId);
      case 'topic':
        return this.#run('INSERT INTO topics VALUES (?, ?)', record.topicId, record.name);
      case 'topic-removed':
        this.#run(
          `DELETE FROM configs WHERE kind = 'topic' AND resource = (SELECT name FROM topics WHERE id = ?)`,
          record.topicId,
        );
        return this.#run('DELETE FROM topics WHERE id = ?', record.topicId);
      case 'partition': {
        const { topicId, partition, state } = record;
        return this.#run(
          'REPLACE INTO partitions VALUES (?, ?, ?)',
          topicId,
          partition,
          JSON.stringify(state),
        );
      }
      case 'config': {
        const key = [record.resource.kind, record.resource.name, record.name];
        return record.value === null
          ? this.#run('DELETE FROM configs WHERE kind = ? AND resource = ? AND name = ?', ...key)
          : this.#run('REPLACE INTO configs VALUES (?, ?, ?, ?)', ...key, record.value);
      }
      case 'producer-ids':
        return this.#run('UPDATE cluster SET next_producer_id = ?', record.nextProducerId);
    }
  }

  #atomically(work: () => void): void {
    writing(this.#database.transaction(work));
  }

  #select<T>(sql: string): T[] {
    const rows = this.#prepared(sql).pluck().all() as string[];
    return rows.map((json) => JSON.parse(json) as T);
  }

  #run(sql: string, ...parameters: (string | number)[]): void {
    writing(() => this.#prepared(sql).run(...parameters));
  }

  #prepared(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#database.prepare(sql)));
    return statement;
  }
}

function writing(write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    throw new KafkaError(
      ErrorCode.KAFKA_STORAGE_ERROR,
      `The cluster's metadata cannot be saved: ${error.message}.`,
    );
  }
}

/** For a write that nobody waits for, and that can be made again later. Says whether the disk took it. */
export function tryToSave(write: () => void): boolean {
  try {
    write();
    return true;
  } catch (error) {
    if (error instanceof KafkaError && error.code === ErrorCode.KAFKA_STORAGE_ERROR) return false;
    throw error;
  }
}
