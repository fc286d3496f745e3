import { remoteName, type MirrorOptions } from '../../../shared/mirror/mirror.ts';
import type { Omission } from '../../../shared/mirror/omissions.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import type { Task } from '../../runtime/task.ts';
import { ClientError } from '../errors.ts';
import type { Route } from './flow.ts';
import { firstTimestampsMs, retentionFor, safeAgeMs } from './retention.ts';
import { attempt, type Side } from './side.ts';
import {
  CLUSTER_BOUND,
  configure,
  createTopic,
  KEEP_TIMESTAMPS,
  keepingOf,
  only,
  settingsOf,
  TIMESTAMPS,
  type Topic,
} from './topics.ts';

const SETTINGS_PERIOD_MS = 10_000;
const RETENTION = 'retention.ms';

/** As in MirrorMaker 2, how safely the target stores a topic is its own affair. */
const isMirrored = (name: string): boolean =>
  !CLUSTER_BOUND.test(name) && !TIMESTAMPS.test(name) && !/^(min\.insync|unclean\.leader)\./.test(name);

interface Synced {
  readonly atMs: number;
  readonly settings: Overrides;
  readonly notes: Omission[];
  /** A record of up to this age is safe from the target's retention. */
  readonly safeAgeMs: number;
  /** The partitions whose oldest records that retention allows for. */
  readonly vetted: Set<number>;
  /** The target had a topic of the source's own name already, so it may hold records that came from elsewhere. */
  readonly isShared: boolean;
}

/** Whether a change to a setting that drops records could drop more of them. */
function dropsMore(from: string, to: string | null): boolean {
  const limitOf = (value: string | null): number => (Number(value) < 0 ? Infinity : Number(value ?? NaN));
  return from !== to && !(limitOf(to) >= limitOf(from));
}

/** Gives the target a topic for each of the source's, with as many partitions and the same settings. */
export class RemoteTopics {
  readonly #source: Side;
  readonly #target: Side;
  readonly #options: MirrorOptions;
  /** By the source's topic id. */
  readonly #synced = new Map<string, Synced>();

  constructor(source: Side, target: Side, options: MirrorOptions) {
    this.#source = source;
    this.#target = target;
    this.#options = options;
  }

  /** `waiting`: the partitions whose records are too old to be written as things stand. */
  *align(
    topic: Topic,
    remote: Topic | undefined,
    brokerCount: number,
    waiting: readonly number[],
  ): Task<Omission[]> {
    const [target, name] = [this.#target, remoteName(this.#options, topic.name)];
    const { partitionCount } = topic;
    if (remote && remote.partitionCount < partitionCount)
      yield* target.admin.createPartitions(name, partitionCount);
    const atMs = target.session.process.nowMs();
    const before = this.#synced.get(topic.topicId);
    if (remote && before && atMs - before.atMs < SETTINGS_PERIOD_MS && waiting.length === 0)
      return before.notes;
    // A target that refuses every change must not keep the records waiting.
    for (const partition of waiting) before?.vetted.add(partition);

    const keeping = yield* keepingOf(this.#source, topic.name);
    const { ageMs, vetted, isComplete } = yield* this.#oldest(topic, keeping);
    const isOld = ageMs > safeAgeMs(keeping);
    const settings: Overrides = {
      ...keeping,
      ...only(yield* settingsOf(this.#source, topic.name), isMirrored),
      ...(isOld && { [RETENTION]: String(retentionFor(ageMs)) }),
      ...KEEP_TIMESTAMPS,
    };
    const replicationFactor = Math.min(brokerCount, Math.max(topic.replicationFactor, 3));
    const isShared = before?.isShared ?? (this.#options.identity && remote !== undefined);
    const refused = remote
      ? yield* this.#update(name, settings, before, isShared, isComplete)
      : yield* createTopic(target, {
          name,
          partitionCount,
          replicationFactor,
          configs: settings,
        });
    const notes: Omission[] = isOld ? [...refused, { reason: 'keptLonger', subject: name }] : refused;
    this.#synced.set(topic.topicId, {
      ...{ atMs, settings, notes, isShared },
      safeAgeMs: safeAgeMs(settings),
      vetted: new Set([...vetted, ...waiting]),
    });
    return notes;
  }

  /** An older record must wait for the next `align`. */
  keptFromMs({ topicId, partition }: Omit<Route, 'targetTopic'>): number {
    const synced = this.#synced.get(topicId);
    if (!synced || synced.vetted.has(partition)) return -Infinity;
    return this.#target.session.process.wallMs() - synced.safeAgeMs;
  }

  keepOnly(topics: readonly Topic[]): void {
    const ids = new Set(topics.map(({ topicId }) => topicId));
    for (const id of this.#synced.keys()) if (!ids.has(id)) this.#synced.delete(id);
  }

  /** The age of the source's oldest record. A partition that gives no answer may hold an older one. */
  *#oldest(
    { name: topic, led, partitionCount }: Topic,
    keeping: Overrides,
  ): Task<{ ageMs: number; vetted: number[]; isComplete: boolean }> {
    const partitions = safeAgeMs(keeping) < Infinity ? led.map((partition) => ({ topic, partition })) : [];
    const firsts = yield* attempt(firstTimestampsMs(this.#source, partitions));
    if (firsts instanceof ClientError) return { ageMs: 0, vetted: [], isComplete: false };
    const ageMs = this.#target.session.process.wallMs() - Math.min(...firsts.values());
    return { ageMs, vetted: [...firsts.keys()], isComplete: led.length === partitionCount };
  }

  *#update(
    name: string,
    settings: Overrides,
    before: Synced | undefined,
    isShared: boolean,
    mayShorten: boolean,
  ): Task<Omission[]> {
    const current = yield* settingsOf(this.#target, name);
    const dropped = Object.keys(before?.settings ?? {}).filter((setting) => !(setting in settings));
    const changes = new Map<string, string | null>(
      Object.entries({
        ...Object.fromEntries(dropped.map((setting) => [setting, null])),
        ...only(settings, (setting) => current[setting] !== settings[setting]),
      }),
    );
    if (!mayShorten && dropsMore(current[RETENTION] ?? '0', settings[RETENTION] ?? null))
      changes.delete(RETENTION);
    const withheld: Omission[] = [];
    for (const [setting, from] of Object.entries(isShared ? yield* keepingOf(this.#target, name) : {})) {
      const to = changes.get(setting);
      if (to === undefined || !dropsMore(from, to)) continue;
      changes.delete(setting);
      withheld.push({ reason: 'ownRecords', subject: name, detail: setting });
    }
    return [...withheld, ...(yield* configure(this.#target, name, Object.fromEntries(changes)))];
  }
}
