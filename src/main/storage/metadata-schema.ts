export const METADATA_MIGRATIONS = [
  `CREATE TABLE cluster (
     id TEXT NOT NULL,
     combined INTEGER NOT NULL,
     base_port INTEGER NOT NULL,
     broker_count INTEGER NOT NULL,
     settings TEXT NOT NULL,
     controller_epoch INTEGER NOT NULL DEFAULT 0,
     metadata_offset INTEGER NOT NULL DEFAULT 0,
     next_producer_id INTEGER NOT NULL DEFAULT 0
   );
   CREATE TABLE machines (id INTEGER PRIMARY KEY, rack TEXT NOT NULL, port INTEGER NOT NULL, serving INTEGER NOT NULL);
   CREATE TABLE brokers (id INTEGER PRIMARY KEY, registration TEXT NOT NULL);
   CREATE TABLE topics (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE);
   CREATE TABLE partitions (
     topic_id TEXT NOT NULL REFERENCES topics ON DELETE CASCADE,
     partition INTEGER NOT NULL,
     state TEXT NOT NULL,
     PRIMARY KEY (topic_id, partition)
   ) WITHOUT ROWID;
   CREATE TABLE configs (
     kind TEXT NOT NULL,
     resource TEXT NOT NULL,
     name TEXT NOT NULL,
     value TEXT NOT NULL,
     PRIMARY KEY (kind, resource, name)
   ) WITHOUT ROWID;`,
  'CREATE TABLE shelvings (from_ms INTEGER PRIMARY KEY, to_ms INTEGER NOT NULL) STRICT;',
];
