import type { Input } from '../../../shared/api.ts';
import type { ClusterEvent } from '../../../shared/events/cluster.ts';
import type { Payload } from '../../../shared/records.ts';
import type { WorldState } from '../../../shared/state.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Task } from '../../runtime/task.ts';
import { QUERIES } from '../../world/queries.ts';
import type { Query } from '../../world/query.ts';
import { mirrorOf, type Glance } from './site.ts';
import { asNumber, asText, isMap, shown } from './values.ts';

const PAGE = 1000;
const MAX_LISTED = 20_000;

type Read = (glance: Glance, args: unknown[]) => Task<unknown>;

const ofState = (read: (state: WorldState, args: unknown[]) => unknown): Read =>
  function* ({ state }, args) {
    return read(state, args);
  };

/** Names that stand alone. docs/lab-measures.md explains these and the functions. */
export const VALUES: Record<string, Read> = {
  lost: ofState(({ ledger }) => ledger.verdicts.lost),
  duplicated: ofState(({ ledger }) => ledger.verdicts.duplicated),
  skipped: ofState(({ ledger }) => ledger.verdicts.skipped),
  reordered: ofState(({ ledger }) => ledger.verdicts.reordered),
  writtenDespiteError: ofState(({ ledger }) => ledger.verdicts['written-despite-error']),
  acknowledged: ofState(({ ledger }) => ledger.acknowledged),
  processed: ofState(({ ledger }) => ledger.processed),
  absorbed: ofState(({ ledger }) => ledger.absorbed),
  controller: ofState(({ cluster }) => cluster.controller),
  brokers: ofState(({ cluster }) => cluster.brokers),
  topics: ofState(({ cluster }) => cluster.topics),
  groups: ofState(({ groups }) => groups),
  producers: ofState(({ producers }) => producers),
  consumers: ofState(({ consumers }) => consumers),
  terminal: ofState(({ terminals }) => pick(terminals, 'terminal tab', '1', ({ tab }) => tab)),
  state: ofState((state) => state),
  findings: (glance) => glance.query('listFindings', {}),
  timeline: (glance) => glance.query('listEvents', { limit: PAGE }),
  *program({ site }) {
    if (!site.program) throw new UserError("Only a challenge has a learner's program.");
    return site.program.status();
  },
  *mirror({ site }) {
    return mirrorOf(site).status();
  },
  *now({ site }) {
    return site.clock.nowMs();
  },
};

export const FUNCTIONS: Record<string, Read> = {
  broker: ofState(({ cluster }, [id]) => pick(cluster.brokers, 'broker', id, (broker) => broker.id)),
  topic: ofState((state, [name]) => topicOf(state, name)),
  partition: ofState(partitionOf),
  leader: ofState((state, args) => partitionOf(state, args).leader),
  replica: ofState((state, args) =>
    pick(partitionOf(state, args).logs, 'replica on broker', args[2], (log) => log.brokerId),
  ),
  producer: ofState(({ producers }, [name]) => pick(producers, 'producer', name, ({ spec }) => spec.name)),
  consumer: ofState(({ consumers }, [name]) => pick(consumers, 'consumer', name, ({ spec }) => spec.name)),
  group: ofState((state, [id]) => groupOf(state, id)),
  committed: ofState((state, [id, topic, partition = 0]) => {
    const { offsets } = groupOf(state, id);
    return offsets.find((at) => at.topic === asText(topic) && at.partition === partition)?.offset ?? null;
  }),
  sink: ofState(({ sinks }, [group]) => pick(sinks, 'sink of the group', group, (sink) => sink.group)),
  rows: (glance, [group]) => sinkRows(glance, 'listSinkRows', group),
  writes: (glance, [group]) => sinkRows(glance, 'listSinkWrites', group),
  records,
  *segments(glance, [topic, partition = 0, brokerId]) {
    const input = { topic, partition, brokerId, limit: PAGE } as Input<'listSegments'>;
    return (yield* glance.query('listSegments', input)).segments;
  },
  *events({ site }, [type]) {
    return site.events.ofType(asText(type) as ClusterEvent['type']);
  },
  *query(glance, [method, input = {}]) {
    if (!Object.hasOwn(QUERIES, asText(method)))
      throw new UserError(
        `There is no query ${shown(method)}. There are ${Object.keys(QUERIES).join(', ')}.`,
      );
    return yield* glance.query(method as Query, input as Input<Query>);
  },
  *range(_, [start, end]) {
    const length = asNumber(end) - asNumber(start);
    if (length > MAX_LISTED) throw new UserError(`A range has at most ${MAX_LISTED} numbers.`);
    return Array.from({ length }, (_, index) => asNumber(start) + index);
  },
  *round(_, [number, decimals = 0]) {
    return Number(asNumber(number).toFixed(Math.max(0, Math.min(10, asNumber(decimals)))));
  },
  *json(_, [text]) {
    try {
      return JSON.parse(asText(text)) as unknown;
    } catch {
      throw new UserError(`${shown(text)} is not JSON.`);
    }
  },
};

function pick<T>(items: readonly T[], kind: string, wanted: unknown, nameOf: (item: T) => unknown): T {
  const found = items.find((item) => nameOf(item) === wanted);
  if (found) return found;
  throw new UserError(`There is no ${kind} ${shown(wanted)} among ${shown(items.map(nameOf))}.`);
}

const topicOf = ({ cluster }: WorldState, name: unknown) =>
  pick(cluster.topics, 'topic', name, (topic) => topic.name);
const groupOf = ({ groups }: WorldState, id: unknown) => pick(groups, 'group', id, ({ groupId }) => groupId);

function partitionOf(state: WorldState, [topic, index = 0]: unknown[]) {
  return pick(topicOf(state, topic).partitions, 'partition', index, ({ partition }) => partition);
}

/** A lab compares keys and values as text. */
function withText<T extends { key: Payload | null; value: Payload | null }>(item: T) {
  return { ...item, key: item.key?.data ?? null, value: item.value?.data ?? null };
}

function* records(glance: Glance, [topic, partition, brokerId]: unknown[]): Task<unknown[]> {
  const listed: unknown[] = [];
  for (let from: unknown = 'earliest'; ;) {
    const input = { topic, partition, brokerId, from, limit: PAGE } as Input<'browseRecords'>;
    const page = yield* glance.query('browseRecords', input);
    for (const record of page.records)
      listed.push({
        fate: null,
        ...withText(record),
        headers: record.headers.map(({ key, value }) => ({ key, value: value?.data ?? null })),
      });
    if (!page.hasLater || (isMap(from) && String(from.after) === String(page.endOffsets))) return listed;
    checkListed(listed);
    from = { after: page.endOffsets };
  }
}

function* sinkRows(
  glance: Glance,
  method: 'listSinkRows' | 'listSinkWrites',
  group: unknown,
): Task<unknown[]> {
  const listed: unknown[] = [];
  const name = pick(glance.state.sinks, 'sink of the group', group, (sink) => sink.group).group;
  for (;;) {
    const page = yield* glance.query(method, { group: name, skip: listed.length, limit: PAGE });
    listed.push(...page.map(withText));
    if (page.length < PAGE) return listed.reverse();
    checkListed(listed);
  }
}

function checkListed({ length }: readonly unknown[]): void {
  if (length > MAX_LISTED) throw new UserError(`A measure lists at most ${MAX_LISTED} records.`);
}
