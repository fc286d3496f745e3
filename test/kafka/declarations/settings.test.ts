import { beforeAll, expect, test } from 'vitest';
import { BROKER_SETTINGS } from '../../../src/shared/settings/broker.ts';
import { parseSetting } from '../../../src/shared/settings/parse.ts';
import { TOPIC_SETTINGS } from '../../../src/shared/settings/topic.ts';
import { brokerResource, describeConfigs, topicResource } from '../steps/admin.ts';
import { tidy } from '../steps/cluster.ts';
import { createTopic } from '../steps/topic.ts';
import { kafkaCluster } from '../support/cluster.ts';
import { SHORT_TIMERS } from '../support/short-timers.ts';
import { Stage } from '../support/stage.ts';

/** In the order of their ids in DescribeConfigs. */
const TYPES = ['unknown', 'boolean', 'string', 'int', 'short', 'long', 'double', 'list', 'class'];
const DEFAULT_SOURCE = 5;
/** Kafka has these, but describes them only once they are set. */
const UNDESCRIBED = [
  'unclean.leader.election.interval.ms',
  'leader.replication.throttled.rate',
  'follower.replication.throttled.rate',
  'replica.alter.log.dirs.io.max.bytes.per.second',
];

let described;

beforeAll(async () => {
  const stage = new Stage(await kafkaCluster(SHORT_TIMERS), 'settings-', new Map());
  const describe = async (resource) => {
    const { configs } = await describeConfigs(stage, resource, null, { includeSynonyms: true });
    return new Map(configs.map((config) => [config.name, config]));
  };
  const topic = topicResource(await createTopic(stage));
  described = { topic: await describe(topic), broker: await describe(brokerResource(0)) };
  await tidy(stage);
  stage.close();
}, 300_000);

/** What it would be had nobody set it, or null where Kafka leaves it to another setting. */
function defaultOf({ configSource, value, synonyms }) {
  if (configSource === DEFAULT_SOURCE) return value;
  return synonyms.find(({ source }) => source === DEFAULT_SOURCE)?.value ?? null;
}

test.for([
  ['topic', TOPIC_SETTINGS],
  ['broker', BROKER_SETTINGS],
])("each %s setting has Kafka's name, type and default", ([kind, table]) => {
  for (const [name, setting] of Object.entries(table)) {
    if (UNDESCRIBED.includes(name)) continue;
    const theirs = described[kind].get(name);
    expect.soft(theirs === undefined, `${name} is unknown to Kafka`).toBe(Boolean(setting.labOnly));
    if (!theirs) continue;
    expect.soft(setting.type, `the type of ${name}`).toBe(TYPES[theirs.configType]);
    const text = defaultOf(theirs);
    if (text !== null)
      expect.soft(setting.default, `the default of ${name}`).toEqual(parseSetting(name, setting, text));
    if (kind === 'broker') expect.soft(Boolean(setting.dynamic), `${name} is dynamic`).toBe(!theirs.readOnly);
  }
});

test('every topic setting of Kafka is known', () => {
  expect(Object.keys(TOPIC_SETTINGS).sort()).toEqual([...described.topic.keys()].sort());
});
