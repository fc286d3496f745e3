import { isDeepStrictEqual } from 'node:util';
import { withSettings, type ConsumerCommand, type ConsumerSpec } from '../../../shared/actors/consumer.ts';
import { resolveConsumerSettings } from '../../../shared/settings/consumer.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { UserError } from '../../../shared/user-error.ts';
import { refuseSettings } from '../context.ts';

type Change = Omit<Extract<ConsumerCommand, { type: 'consumer.change' }>, 'type'>;

export function clientSettingsOf({ settings, group, commit, output }: ConsumerSpec): Overrides {
  const isAutomatic = commit === 'auto' && group !== '' && !output?.transactional;
  return { ...settings, 'group.id': group, 'enable.auto.commit': String(isAutomatic) };
}

/** Returns the spec as it is kept: a low-level consumer has no group, and only one shape has an output. */
export function checked({ output, ...given }: ConsumerSpec): ConsumerSpec {
  const spec: ConsumerSpec = given.shape === 'low-level' ? { ...given, group: '' } : given;
  if (spec.shape !== 'low-level' && spec.group === '') throw new UserError('A consumer needs a group.');
  if (spec.shape === 'consume-transform-produce') {
    if (!output) throw new UserError('A consume-transform-produce consumer needs an output topic.');
    if (spec.topics.includes(output.topic))
      throw new UserError(
        `The output topic ${output.topic} is also an input, so its records would go round for ever.`,
      );
    spec.output = output;
  }
  refuseSettings(spec.settings, {
    'group.id': 'choose its group',
    'enable.auto.commit': 'choose its commit mode',
  });
  resolveConsumerSettings(clientSettingsOf(spec));
  return spec;
}

export function changed(spec: ConsumerSpec, { settings, ...fields }: Change): ConsumerSpec {
  return {
    ...spec,
    ...Object.fromEntries(
      Object.entries(fields).filter(([field, value]) => field !== 'type' && value !== undefined),
    ),
    settings: withSettings(spec.settings, settings ?? {}),
  };
}

/** Two members with one instance id would fence each other. */
export function copied(spec: ConsumerSpec, name: string): ConsumerSpec {
  return changed(spec, {
    name,
    settings: spec.settings['group.instance.id'] ? { 'group.instance.id': name } : {},
  });
}

export function needsRestart(before: ConsumerSpec, after: ConsumerSpec): boolean {
  const fixedPartOf = (spec: ConsumerSpec): ConsumerSpec =>
    changed(spec, {
      name: '',
      workMs: 0,
      onSinkError: 'retry',
      settings: { 'auto.commit.interval.ms': null },
    });
  return !isDeepStrictEqual(fixedPartOf(before), fixedPartOf(after));
}
