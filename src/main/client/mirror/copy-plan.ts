import type { CopiedTopic, CopyOptions } from '../../../shared/mirror/copy.ts';
import type { Omission } from '../../../shared/mirror/omissions.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Task } from '../../runtime/task.ts';
import { ClientError } from '../errors.ts';
import type { IsolationLevel } from '../network/list-offsets.ts';
import type { PartitionOffset, TopicPartition } from '../../../shared/topic-partition.ts';
import { commitsIn } from './groups.ts';
import { firstTimestampsMs, safeAgeMs, threatIn } from './retention.ts';
import { checkApart, type Side } from './side.ts';
import { CLUSTER_BOUND, keepingOf, only, settingsOf, usersTopics, type Topic } from './topics.ts';

const MIN_ISR = 'min.insync.replicas';

export interface PlannedTopic extends CopiedTopic {
  readonly topicId: string;
  readonly settings: Overrides;
  readonly existingPartitionCount: number;
  /** By partition. The copy ends where the committed records ended when it was planned. */
  readonly spans: readonly { start: number; end: number; targetEnd: number }[];
}

export interface CopyPlan {
  readonly topics: PlannedTopic[];
  readonly groups: Map<string, PartitionOffset[]>;
  readonly leftOut: Omission[];
}

/** Only reads, on both sides. */
export function* planCopy(source: Side, target: Side, options: CopyOptions): Task<CopyPlan> {
  const [here, there] = [yield* source.metadata(), yield* target.metadata()];
  checkApart(here, there);
  const [offered, existing] = [usersTopics(here), usersTopics(there)];
  const names = new Set(options.topics);
  // First, so that no commit lies beyond the end that is copied to.
  const commits = options.groups ? yield* commitsIn(source, names) : new Map<string, never>();
  const plan: CopyPlan = { topics: [], groups: new Map(), leftOut: [] };
  const sides = { source, target, brokerCount: there.brokers.length };
  for (const name of names) {
    const topic = offered.get(name);
    if (!topic) throw new UserError(`The source has no topic ${name} that can be copied.`);
    yield* planTopic(plan, sides, topic, existing.get(name), options.append);
  }
  if (commits.size > 0) yield* planGroups(plan, target, commits);
  return plan;
}

const partitionsOf = ({ name: topic, partitionCount }: Topic): TopicPartition[] =>
  Array.from({ length: partitionCount }, (_, partition) => ({ topic, partition }));

function* offsetsOf(
  { admin }: Side,
  topic: Topic | undefined,
  spec: 'earliest' | 'latest',
  isolation?: IsolationLevel,
): Task<number[]> {
  if (!topic) return [];
  return (yield* admin.listOffsets(partitionsOf(topic), spec, isolation)).map(({ offset }) => offset);
}

function* planTopic(
  { topics, leftOut }: CopyPlan,
  { source, target, brokerCount }: { source: Side; target: Side; brokerCount: number },
  topic: Topic,
  existing: Topic | undefined,
  append: boolean,
): Task {
  const { name, topicId, partitionCount } = topic;
  const note = (reason: Omission['reason'], detail?: string): void =>
    void leftOut.push({ reason, subject: name, ...(detail && { detail }) });
  const targetStarts = yield* offsetsOf(target, existing, 'earliest');
  const targetEnds = yield* offsetsOf(target, existing, 'latest');
  const hasRecords = targetEnds.some((end, partition) => end !== targetStarts[partition]);
  if (hasRecords && !append) return note('hasRecords');
  // More partitions would send its keys elsewhere.
  if (hasRecords && targetEnds.length < partitionCount) return note('fewerPartitions');

  const keeping = yield* keepingOf(source, name);
  const firstMs = Math.min(...(yield* firstTimestampsMs(source, partitionsOf(topic))).values());
  const ageMs = target.session.process.wallMs() - firstMs;
  if (existing && firstMs < Infinity) {
    const theirs = yield* keepingOf(target, name);
    const threat = threatIn(theirs, keeping, ageMs);
    if (threat) return note('wouldDelete', `${threat}=${theirs[threat]}`);
  }

  const starts = yield* offsetsOf(source, topic, 'earliest');
  const written = yield* offsetsOf(source, topic, 'latest');
  const ends = yield* offsetsOf(source, topic, 'latest', 'read_committed');
  if (ends.some((end, partition) => end < (written[partition] ?? 0))) note('openTransaction');
  const spans = ends.map((end, at) => ({ start: starts[at] ?? 0, end, targetEnd: targetEnds[at] ?? 0 }));

  const replicationFactor = existing?.replicationFactor ?? Math.min(topic.replicationFactor, brokerCount);
  const given = existing ? {} : { ...keeping, ...(yield* settingsOf(source, name)) };
  const settings = { ...only(given, (setting) => !CLUSTER_BOUND.test(setting)) };
  for (const setting of Object.keys(given)) if (!(setting in settings)) note('setting', setting);
  if (ageMs > safeAgeMs(settings)) {
    settings['retention.ms'] = '-1';
    note('keptForever');
  }
  if (existing) note('ownSettings');
  else if (replicationFactor < topic.replicationFactor) {
    note('capped', `replication.factor=${replicationFactor}`);
    if (Number(settings[MIN_ISR]) > replicationFactor) {
      settings[MIN_ISR] = String(replicationFactor);
      note('capped', `${MIN_ISR}=${replicationFactor}`);
    }
  }
  topics.push({
    ...{ name, topicId, partitionCount, replicationFactor, settings, spans },
    action: !existing ? 'create' : hasRecords ? 'append' : 'fill',
    existingPartitionCount: targetEnds.length,
    records: spans.reduce((sum, { start, end }) => sum + Math.max(0, end - start), 0),
  });
}

function* planGroups(
  { topics, groups, leftOut }: CopyPlan,
  target: Side,
  commits: ReadonlyMap<string, PartitionOffset[] | ClientError>,
): Task {
  const listed = yield* target.admin.listGroups();
  const active = new Set(
    listed.flatMap(({ groupId, groupState }) => (/^(Empty|Dead)$/.test(groupState) ? [] : groupId)),
  );
  const actions = new Map(topics.map(({ name, action }) => [name, action]));
  for (const [subject, offsets] of commits) {
    if (offsets instanceof ClientError) {
      leftOut.push({ reason: 'refused', subject, detail: offsets.message });
      continue;
    }
    for (const detail of new Set(offsets.map(({ topic }) => topic)))
      if (actions.get(detail) === 'append') leftOut.push({ reason: 'appendedGroup', subject, detail });
    const carried = offsets.filter(({ topic }) => (actions.get(topic) ?? 'append') !== 'append');
    if (carried.length === 0) continue;
    if (active.has(subject)) leftOut.push({ reason: 'activeGroup', subject });
    else groups.set(subject, carried);
  }
}
