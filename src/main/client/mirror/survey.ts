import { remoteName, type MirrorOptions } from '../../../shared/mirror/mirror.ts';
import type { Omission } from '../../../shared/mirror/omissions.ts';
import { all, type Task } from '../../runtime/task.ts';
import type { ClusterMetadata } from '../admin/calls.ts';
import { ClientError, hasCode, sole } from '../errors.ts';
import { compareText } from '../../../shared/topic-partition.ts';
import { Flow } from './flow.ts';
import { Journal, keyOf, type Entry } from './journal.ts';
import { RemoteTopics } from './remote-topics.ts';
import { attempt, checkApart, type Side } from './side.ts';
import { usersTopics, type Topic } from './topics.ts';

interface Member {
  readonly flow: Flow;
  readonly targetTopicId: string;
  readonly origins: string[];
}

/** Works out which partitions are to be mirrored, readies the target for them, and keeps their progress there. */
export class Survey {
  leftOut: Omission[] = [];
  readonly #source: Side;
  readonly #target: Side;
  readonly #options: MirrorOptions;
  readonly #remoteTopics: RemoteTopics;
  readonly #journal: Journal;
  /** That of mirrors into the source, which says where its topics came from. */
  readonly #upstream: Journal;
  #members = new Map<string, Member>();

  constructor(source: Side, target: Side, options: MirrorOptions) {
    this.#source = source;
    this.#target = target;
    this.#options = options;
    this.#remoteTopics = new RemoteTopics(source, target, options);
    this.#journal = new Journal(target);
    this.#upstream = new Journal(source);
  }

  *look(isWanted: (topic: string) => boolean): Task<Flow[]> {
    const [here, there] = yield* this.#metadata();
    checkApart(here, there);
    yield* this.#journal.create(there);
    const wanted = [...usersTopics(here).values()].filter(({ name }) => isWanted(name));
    wanted.sort((a, b) => compareText(a.name, b.name));
    this.#remoteTopics.keepOnly(wanted);
    const leftOut: Omission[] = [];
    const topics = yield* this.#align(
      yield* this.#withoutLoops(wanted, here, there, leftOut),
      there,
      leftOut,
    );
    const known = this.#members;
    const members = yield* this.#enlist(topics);
    // Two mirrors that start together each claim their topics before they look at the other's claims.
    const hasNew = [...members.keys()].some((key) => !known.has(key));
    if (hasNew) yield* this.#save(members);
    const safe = hasNew ? yield* this.#withoutLoops(topics, ...(yield* this.#metadata()), leftOut) : topics;
    const names = new Set(safe.map(({ name }) => name));
    this.#members = new Map([...members].filter(([, { flow }]) => names.has(flow.topic)));
    this.leftOut = leftOut;
    const flows = this.#flows();
    for (const flow of flows) flow.keptFromMs = this.#remoteTopics.keptFromMs(flow);
    return flows;
  }

  save(): Task {
    return this.#save(this.#members);
  }

  #flows(): Flow[] {
    return [...this.#members.values()].map(({ flow }) => flow);
  }

  *#metadata(): Task<[ClusterMetadata, ClusterMetadata]> {
    const both = yield* all([this.#source.metadata(), this.#target.metadata()]);
    return [sole(both), sole(both.slice(1))];
  }

  #originsOf(topicId: string): string[] {
    const entries = [...this.#upstream.entries.values()].filter((entry) => entry.targetTopicId === topicId);
    return [...new Set(entries.flatMap(({ origins }) => origins))];
  }

  *#withoutLoops(
    topics: Topic[],
    here: ClusterMetadata,
    there: ClusterMetadata,
    leftOut: Omission[],
  ): Task<Topic[]> {
    yield* this.#upstream.catchUp(here);
    const { identity, targetAlias } = this.#options;
    const ids = new Set(there.topics.map(({ topicId }) => topicId));
    return topics.filter(({ name, topicId }) => {
      const isLoop =
        (!identity && name.split('.').slice(0, -1).includes(targetAlias)) ||
        this.#originsOf(topicId).some((origin) => ids.has(origin));
      if (isLoop) leftOut.push({ reason: 'loop', subject: name });
      return !isLoop;
    });
  }

  /** A topic that the target refuses does not hold up the others. */
  *#align(topics: Topic[], there: ClusterMetadata, leftOut: Omission[]): Task<Topic[]> {
    const remotes = usersTopics(there);
    const waiting = Map.groupBy(
      this.#flows().filter(({ awaitsRetention }) => awaitsRetention),
      ({ topicId }) => topicId,
    );
    for (const topic of topics) {
      const remote = remotes.get(remoteName(this.#options, topic.name));
      const partitions = waiting.get(topic.topicId)?.map(({ partition }) => partition) ?? [];
      const outcome = yield* attempt(
        this.#remoteTopics.align(topic, remote, there.brokers.length, partitions),
      );
      if (!(outcome instanceof ClientError)) leftOut.push(...outcome);
      else if (hasCode(outcome, 'TIMED_OUT')) throw outcome;
      // The broker that was asked may not have heard of a new topic yet.
      else if (!hasCode(outcome, 'TOPIC_ALREADY_EXISTS', 'UNKNOWN_TOPIC_OR_PARTITION'))
        leftOut.push({ reason: 'refused', subject: topic.name, detail: outcome.message });
    }
    return topics;
  }

  *#enlist(topics: Topic[]): Task<Map<string, Member>> {
    const there = yield* this.#target.metadata();
    yield* this.#journal.catchUp(there);
    const remotes = usersTopics(there);
    const members = new Map<string, Member>();
    for (const { name: topic, topicId, partitionCount } of topics) {
      const remote = remotes.get(remoteName(this.#options, topic));
      if (!remote) continue;
      const { name: targetTopic, topicId: targetTopicId } = remote;
      const origins = [...new Set([topicId, ...this.#originsOf(topicId)])];
      for (let partition = 0; partition < Math.min(partitionCount, remote.partitionCount); partition++) {
        const route = { topic, topicId, targetTopic, partition };
        const key = keyOf(route);
        // A topic that was deleted and made again, on either side, starts afresh.
        const [known, saved] = [this.#members.get(key), this.#journal.entries.get(key)];
        const flow =
          known?.targetTopicId === targetTopicId
            ? known.flow
            : new Flow(route, saved?.targetTopicId === targetTopicId ? saved : undefined);
        members.set(key, { flow, targetTopicId, origins });
      }
    }
    return members;
  }

  *#save(members: ReadonlyMap<string, Member>): Task {
    const changed = [...members].flatMap(([key, { flow, targetTopicId, origins }]): Entry | [] => {
      const { topicId, partition, target } = flow;
      const entry = {
        topicId,
        targetTopic: target.topic,
        targetTopicId,
        partition,
        origins,
        ...flow.progress(),
      };
      return JSON.stringify(entry) === JSON.stringify(this.#journal.entries.get(key)) ? [] : entry;
    });
    yield* this.#journal.save(changed);
  }
}
