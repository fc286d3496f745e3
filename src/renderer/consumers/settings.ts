import { withSettings, type ConsumerSpec, type CrashPlan } from '../../shared/actors/consumer.ts';
import type { Overrides } from '../../shared/settings/setting.ts';

/** What the forms offer at first. */
export const FIRST_CRASH_PLAN: CrashPlan = { point: 'after-work', atRecord: 5 };

/** The ways to commit as the page offers them. In a spec they span `commit`, a setting and the output. */
export type CommitStyle = ConsumerSpec['commit'] | 'timer' | 'transaction';

export function commitStyleOf({ shape, commit, output, settings }: ConsumerSpec): CommitStyle {
  if (shape === 'consume-transform-produce' && output?.transactional) return 'transaction';
  return commit === 'auto' && settings['lab.auto.commit.style'] === 'librdkafka' ? 'timer' : commit;
}

export function withCommitStyle(spec: ConsumerSpec, style: CommitStyle): ConsumerSpec {
  return {
    ...spec,
    commit: style === 'timer' ? 'auto' : style === 'transaction' ? 'after-work' : style,
    output: spec.output && { ...spec.output, transactional: style === 'transaction' },
    settings: withSettings(spec.settings, {
      'lab.auto.commit.style': style === 'timer' ? 'librdkafka' : null,
    }),
  };
}

/** An assignor of the classic protocol, or (`uniform`, `range`) one of the broker's. */
export function assignmentOf(settings: Overrides): string {
  if (settings['group.protocol'] === 'consumer') return settings['group.remote.assignor'] || 'uniform';
  const strategy = settings['partition.assignment.strategy'];
  return !strategy || strategy === 'range' ? 'default' : strategy;
}

/** Each protocol refuses the other's settings. Coming back to the classic one restores `classic`. */
export function withAssignment(settings: Overrides, assignment: string, classic: Overrides): Overrides {
  const isRemote = assignment === 'uniform' || assignment === 'range';
  const timing = (name: string): string | null =>
    isRemote ? null : (settings[name] ?? classic[name] ?? null);
  return withSettings(settings, {
    'group.protocol': isRemote ? 'consumer' : null,
    'group.remote.assignor': isRemote ? assignment : null,
    'partition.assignment.strategy': isRemote || assignment === 'default' ? null : assignment,
    'session.timeout.ms': timing('session.timeout.ms'),
    'heartbeat.interval.ms': timing('heartbeat.interval.ms'),
  });
}
