import { BROKER_SETTINGS } from '../../../shared/settings/broker.ts';
import { InvalidSettingError, resolveSettings, settingNamed } from '../../../shared/settings/parse.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import type { TopicSettings } from '../../../shared/settings/topic.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import type { ConfigResource } from '../../storage/metadata-records.ts';
import { CLUSTER_DEFAULTS } from '../metadata/settings-view.ts';
import { invalidRequest } from '../requests/handler.ts';
import type { Change } from './change.ts';
import type { Controller } from './controller.ts';

const MIN_ISR = 'min.insync.replicas';

/** Refuses overrides that the resource cannot have. */
export function checkOverrides(
  { settings }: Controller,
  { kind, name }: ConfigResource,
  overrides: Overrides,
): void {
  try {
    if (kind === 'broker') resolveSettings('broker', BROKER_SETTINGS, overrides);
    else checkTogether(settings.topicWith(overrides));
  } catch (error) {
    if (!(error instanceof InvalidSettingError)) throw error;
    const errorCode = kind === 'topic' ? ErrorCode.INVALID_CONFIG : ErrorCode.INVALID_REQUEST;
    throw new KafkaError(errorCode, error.message);
  }
  if (kind === 'topic') return;
  const fixed = Object.keys(overrides).filter((setting) => !settingNamed(BROKER_SETTINGS, setting)?.dynamic);
  if (fixed.length > 0)
    throw invalidRequest(`Cannot update these configs dynamically: [${fixed.join(', ')}]`);
  // The controller could not tell who is eligible if each leader had a minimum of its own.
  if (!settings.tracksEligibleLeaders) return;
  const refuse = (what: string): never => {
    throw new KafkaError(ErrorCode.INVALID_CONFIG, `${what} while ELR is enabled.`);
  };
  const isClusterWide = name === CLUSTER_DEFAULTS.name;
  if (isClusterWide && !(MIN_ISR in overrides)) refuse(`Cluster-level ${MIN_ISR} cannot be removed`);
  if (!isClusterWide && MIN_ISR in overrides) refuse(`Broker-level ${MIN_ISR} cannot be altered`);
}

function checkTogether(settings: TopicSettings): void {
  const { 'min.compaction.lag.ms': minLagMs, 'max.compaction.lag.ms': maxLagMs } = settings;
  if (minLagMs > maxLagMs) {
    throw new InvalidSettingError(
      `conflict topic config setting min.compaction.lag.ms (${minLagMs}) > max.compaction.lag.ms (${maxLagMs})`,
    );
  }
  if (settings['remote.storage.enable']) {
    throw new InvalidSettingError(
      'Tiered Storage functionality is disabled in the broker. Topic cannot be configured with remote log storage.',
    );
  }
}

/** With eligible leader replicas, a new cluster's minimum becomes a default of the whole cluster, as in Kafka. */
export function adoptMinIsr(controller: Controller, change: Change): void {
  const { image, settings } = controller;
  const defaults = image.overrides(CLUSTER_DEFAULTS);
  if (!settings.tracksEligibleLeaders || MIN_ISR in defaults) return;
  const minIsr = String(settings.topicWith({})[MIN_ISR]);
  setOverrides(controller, change, CLUSTER_DEFAULTS, { ...defaults, [MIN_ISR]: minIsr });
}

/** Makes these the resource's only overrides. */
export function setOverrides(
  { image }: Controller,
  change: Change,
  resource: ConfigResource,
  overrides: Overrides,
): void {
  const before = image.overrides(resource);
  for (const name of Object.keys({ ...before, ...overrides })) {
    if (overrides[name] !== before[name])
      change.records.push({ type: 'config', resource, name, value: overrides[name] ?? null });
  }
  if (overrides[MIN_ISR] === before[MIN_ISR]) return;
  // Under another minimum the high watermark may move on, past what the eligible replicas hold.
  change.changeEach(({ elr }) => elr.length > 0 && { elr: [] }, image.topicsUnder(resource));
}
