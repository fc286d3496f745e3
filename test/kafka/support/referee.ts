import { afterAll, beforeAll, test, type ExpectStatic } from 'vitest';
import type { Api } from '../../../src/main/protocol/api.ts';
import type { Overrides } from '../../../src/shared/settings/setting.ts';
import { brokerlabCluster, kafkaCluster } from './cluster.ts';
import { errorsIn } from './normalise.ts';
import { observe, type Case } from './observe.ts';
import { SHORT_TIMERS } from './short-timers.ts';
import type { Pin, Sight } from './stage.ts';

const CASE_TIMEOUT_MS = 300_000;

function expectPinned(expect: ExpectStatic, name: string, { label, value }: Sight, pin: Pin): void {
  if (pin === undefined) return;
  const seen = typeof pin === 'string' && typeof value === 'object' ? errorsIn(value) : value;
  expect.soft({ seen }, `${name}: ${label}`).toMatchObject({ seen: pin });
}

export interface RefereeOptions {
  /** Broker settings, over the short timers. They cost a Kafka of their own. */
  settings?: Overrides;
  /** The cases break the cluster or change all of it, so they run one at a time. */
  exclusive?: boolean;
}

/** Readies both clusters for a file, and returns the function that declares its cases. */
export function referee({ settings, exclusive }: RefereeOptions = {}) {
  const all = { ...SHORT_TIMERS, ...settings };
  let kafka, brokerlab;
  beforeAll(async () => {
    kafka = await kafkaCluster(all);
    brokerlab = await brokerlabCluster(all);
  }, CASE_TIMEOUT_MS);
  afterAll(() => brokerlab?.[Symbol.asyncDispose]());

  function declare(spec: Case): void {
    test(spec.title, { concurrent: !exclusive, timeout: CASE_TIMEOUT_MS }, async ({ expect }) => {
      const [theirs, ours] = await Promise.all([observe(kafka, spec), observe(brokerlab, spec)]);
      expect(theirs.failure, 'Kafka runs the case to its end').toBeUndefined();
      expect(theirs.sights.filter((sight) => sight.kafka !== undefined)).not.toEqual([]);
      for (const sight of theirs.sights) expectPinned(expect, 'Kafka', sight, sight.kafka);
      for (const sight of ours.sights) expectPinned(expect, 'Brokerlab', sight, sight.brokerlab);
      expect.soft(ours.failure, 'Brokerlab runs the case to its end').toBeUndefined();
      const common = ({ sights }) =>
        sights.flatMap((s) => (s.brokerlab === undefined ? { [s.label]: s.value } : []));
      expect(common(ours)).toEqual(common(theirs));
    });
  }

  const agree = (title: string, script: Case['script']) => declare({ title, everyVersionOf: [], script });
  agree.inEveryVersionOf = (everyVersionOf: Api[], title: string, script: Case['script']) =>
    declare({ title, everyVersionOf, script });
  return agree;
}
