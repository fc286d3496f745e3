import type { CopyOptions, CopyReport } from '../../../shared/mirror/copy.ts';
import { UserError } from '../../../shared/user-error.ts';
import { until } from '../../runtime/signal.ts';
import type { Task } from '../../runtime/task.ts';
import { ClientError } from '../errors.ts';
import { partitionName, type PartitionOffset } from '../../../shared/topic-partition.ts';
import { planCopy, type CopyPlan, type PlannedTopic } from './copy-plan.ts';
import { Flow } from './flow.ts';
import { commitIfIdle } from './groups.ts';
import { Relay } from './relay.ts';
import { Side, type End } from './side.ts';
import { configure, createTopic, KEEP_TIMESTAMPS, only, TIMESTAMPS } from './topics.ts';

const STALL_MS = 60_000;

/** Copies topics once, as they stand, with their settings and their groups' offsets. Killing its process cancels it. */
export class Copy {
  readonly #source: Side;
  readonly #target: Side;
  readonly #options: CopyOptions;
  readonly #relay: Relay;
  /** The topics that it has begun to make or fill. */
  readonly touched: string[] = [];
  #total = 0;

  constructor(source: End, target: End, options: CopyOptions) {
    this.#source = new Side(source);
    this.#target = new Side(target);
    this.#options = options;
    this.#relay = new Relay(this.#source, this.#target);
  }

  /** In offsets. */
  get progress(): { done: number; total: number } {
    const { flows } = this.#relay;
    const left = flows.reduce((sum, { limit, position }) => sum + Math.max(0, limit - position), 0);
    return { done: Math.max(0, this.#total - left), total: this.#total };
  }

  *preview(): Task<CopyReport> {
    return reportOf(yield* planCopy(this.#source, this.#target, this.#options));
  }

  *run(): Task<CopyReport> {
    const plan = yield* planCopy(this.#source, this.#target, this.#options);
    const { topics, groups, leftOut } = plan;
    for (const topic of topics) yield* this.#prepare(topic, plan);
    const commits = Map.groupBy([...groups.values()].flat(), partitionName);
    const translated = new Map<PartitionOffset, number>();
    const flows = topics.map((topic) => flowsOf(topic, commits, translated));
    this.#total = topics.reduce((sum, { records }) => sum + records, 0);
    this.#relay.carry(flows.flat());
    yield* this.#drain();

    for (const [index, topic] of topics.entries()) {
      const own = flows[index] ?? [];
      topic.records = own.reduce((sum, { records }) => sum + records, 0);
      if (own.some(({ expired }) => expired > 0)) leftOut.push({ reason: 'expired', subject: topic.name });
      leftOut.push(...own.flatMap(({ rewinding }) => rewinding ?? []));
      if (topic.action !== 'create') continue;
      const timestamps = {
        'message.timestamp.type': null,
        ...only(topic.settings, (name) => TIMESTAMPS.test(name)),
      };
      leftOut.push(...(yield* configure(this.#target, topic.name, timestamps)));
    }
    for (const [group, offsets] of groups) {
      // The source's leader epochs mean nothing on the target.
      const moved = offsets.map((commit) => ({
        ...commit,
        leaderEpoch: -1,
        offset: translated.get(commit) ?? 0,
      }));
      if (yield* commitIfIdle(this.#target, group, moved)) continue;
      groups.delete(group);
      leftOut.push({ reason: 'activeGroup', subject: group });
    }
    return reportOf(plan);
  }

  *#prepare(topic: PlannedTopic, { leftOut }: CopyPlan): Task {
    const { name, action, partitionCount, replicationFactor, settings } = topic;
    const configs = { ...only(settings, (setting) => !TIMESTAMPS.test(setting)), ...KEEP_TIMESTAMPS };
    this.touched.push(name);
    if (action === 'create')
      leftOut.push(
        ...(yield* createTopic(this.#target, { name, partitionCount, replicationFactor, configs })),
      );
    else if (topic.existingPartitionCount < partitionCount)
      yield* this.#target.admin.createPartitions(name, partitionCount);
  }

  *#drain(): Task {
    const { flows, changed } = this.#relay;
    const refusal = (): ClientError | undefined =>
      flows.find(({ problem }) => problem?.retriable === false)?.problem;
    while (flows.some(({ position, limit }) => position < limit)) {
      const { done } = this.progress;
      const hasNews = (): boolean => this.progress.done !== done || refusal() !== undefined;
      const isStalled = !(yield* until(this.#source.session.process, [changed], hasNews, STALL_MS));
      const cause = flows.find(({ problem }) => problem)?.problem?.message ?? 'No answer came.';
      if (isStalled) throw new UserError(`The copy has not moved for a minute. ${cause}`);
      if (refusal()) throw refusal();
    }
  }
}

/** A commit becomes the target's offset of the first record at or after it, or else the end of the copy. */
function flowsOf(
  { name, topicId, spans }: PlannedTopic,
  commits: ReadonlyMap<string, PartitionOffset[]>,
  translated: Map<PartitionOffset, number>,
): Flow[] {
  return spans.map(({ start, end, targetEnd }, partition) => {
    const flow = new Flow({ topic: name, topicId, targetTopic: name, partition });
    const own = commits.get(partitionName(flow)) ?? [];
    flow.moveTo(start);
    flow.limit = end;
    for (const commit of own) translated.set(commit, targetEnd);
    flow.onWritten = ({ upstream, downstream, count }) => {
      for (const commit of own)
        if (commit.offset > upstream)
          translated.set(commit, downstream + Math.min(count, commit.offset - upstream));
    };
    return flow;
  });
}

function reportOf({ topics, groups, leftOut }: CopyPlan): CopyReport {
  return {
    topics: topics.map(({ name, action, partitionCount, replicationFactor, records }) => {
      return { name, action, partitionCount, replicationFactor, records };
    }),
    groups: [...groups.keys()],
    leftOut,
  };
}
