import { AlterConfigs } from '../../../../src/main/protocol/messages/alter-configs.ts';
import { DescribeConfigs } from '../../../../src/main/protocol/messages/describe-configs.ts';
import { IncrementalAlterConfigs } from '../../../../src/main/protocol/messages/incremental-alter-configs.ts';
import {
  alterConfigs,
  brokerResource,
  describeConfigs,
  overridesOf,
  setConfig,
  topicResource,
} from '../../steps/admin.ts';
import { settle } from '../../steps/cluster.ts';
import { configList, createTopic, missingTopic, Topic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee({ exclusive: true });

const RETENTION = ['retention.ms'];

async function replaceConfigs(stage: Stage, resource, configs, validateOnly = false) {
  const resources = [{ ...resource, configs: configList(configs) }];
  return (await stage.call(0, AlterConfigs, { resources, validateOnly })).responses[0];
}

agree.inEveryVersionOf([DescribeConfigs], 'each setting is described with its source', async (stage) => {
  const topic = topicResource(await createTopic(stage, { configs: { 'max.message.bytes': 5000 } }));
  const keys = ['cleanup.policy', 'max.message.bytes', 'min.insync.replicas', 'no.such.setting'];
  const configs = [{ configSource: 5 }, { configSource: 1 }, { value: '2' }];
  stage.see('plain', await describeConfigs(stage, topic, keys), { configs });
  stage.see('with synonyms', await describeConfigs(stage, topic, keys, { includeSynonyms: true }));
});

agree("no keys and an empty list of keys both mean all of a topic's settings", async (stage) => {
  const topic = topicResource(await createTopic(stage));
  const all = await describeConfigs(stage, topic, null, { includeSynonyms: true });
  stage.see('no keys', all, 'NONE');
  stage.see(
    'an empty list',
    (await describeConfigs(stage, topic, [])).configs.length === all.configs.length,
    true,
  );
});

agree('documentation comes only when asked for', async (stage) => {
  const topic = topicResource(await createTopic(stage));
  for (const includeDocumentation of [false, true]) {
    const { configs } = await describeConfigs(stage, topic, RETENTION, { includeDocumentation });
    stage.see(`${includeDocumentation}`, Boolean(configs[0].documentation), includeDocumentation);
  }
});

agree('settings are described only for what exists', async (stage) => {
  const describe = (resource) => describeConfigs(stage, resource, null);
  stage.see(
    'missing topic',
    await describe(topicResource(missingTopic(stage))),
    'UNKNOWN_TOPIC_OR_PARTITION',
  );
  stage.see(
    'impossible name',
    await describe(topicResource(new Topic(stage, 'a b'))),
    'INVALID_TOPIC_EXCEPTION',
  );
  stage.see('another broker', await describe(brokerResource(1)), 'INVALID_REQUEST');
  stage.see('not an id', await describe(brokerResource('one')), 'INVALID_REQUEST');
});

agree('a broker describes its own settings and its identity', async (stage) => {
  const keys = [
    'broker.rack',
    'default.replication.factor',
    'log.retention.hours',
    'log.retention.ms',
    'node.id',
    'num.partitions',
  ];
  stage.see(
    'settings',
    await describeConfigs(stage, brokerResource(0), keys, { includeSynonyms: true }),
    'NONE',
  );
});

agree.inEveryVersionOf(
  [IncrementalAlterConfigs],
  'an incremental change leaves the other settings',
  async (stage) => {
    const topic = topicResource(await createTopic(stage));
    stage.see('set', await alterConfigs(stage, topic, [['SET', 'segment.ms', '5000']]), 'NONE');
    stage.see('after setting', await overridesOf(stage, topic), ['retention.ms=-1', 'segment.ms=5000']);
    stage.see(
      'delete',
      await alterConfigs(stage, topic, [
        ['DELETE', 'retention.ms'],
        ['DELETE', 'flush.ms'],
      ]),
      'NONE',
    );
    await alterConfigs(stage, topic, [['SET', 'flush.ms', '1']], { validateOnly: true });
    stage.see('after deleting', await overridesOf(stage, topic), ['segment.ms=5000']);
  },
);

agree('lists are appended to and subtracted from', async (stage) => {
  const topic = topicResource(await createTopic(stage));
  const change = async (operation: string, value: string) => {
    await alterConfigs(stage, topic, [[operation, 'cleanup.policy', value]]);
    return (await overridesOf(stage, topic))[0];
  };
  stage.see('onto the default', await change('APPEND', 'compact'), 'cleanup.policy=delete,compact');
  stage.see('a second time', await change('APPEND', 'compact'), 'cleanup.policy=delete,compact');
  stage.see('subtracted', await change('SUBTRACT', 'delete'), 'cleanup.policy=compact');
  stage.see('emptied', await change('SUBTRACT', 'compact'), 'cleanup.policy=');
  stage.see(
    'not a list',
    await alterConfigs(stage, topic, [['APPEND', 'retention.ms', '1']]),
    'INVALID_CONFIG',
  );
});

agree('a bad value is refused with its reason, and changes nothing', async (stage) => {
  const topic = topicResource(await createTopic(stage));
  const refusals = [
    ['retention.days', '1'],
    ['retention.ms', '1.5'],
    ['retention.ms', '-2'],
    ['retention.ms', '9223372036854775808'],
    ['min.insync.replicas', '0'],
    ['max.message.bytes', '2147483648'],
    ['min.cleanable.dirty.ratio', '1.1'],
    ['unclean.leader.election.enable', 'yes'],
    ['compression.type', 'GZIP'],
    ['cleanup.policy', 'keep'],
    ['leader.replication.throttled.replicas', 'all'],
  ];
  for (const [name, value] of refusals) {
    const response = await alterConfigs(stage, topic, [
      ['SET', 'flush.ms', '1'],
      ['SET', name, value],
    ]);
    stage.see(`${name}=${value}`, response, 'INVALID_CONFIG');
  }
  stage.see('afterwards', await overridesOf(stage, topic), ['retention.ms=-1']);
});

agree('settings that contradict each other are refused', async (stage) => {
  const topic = topicResource(await createTopic(stage));
  const lags = [
    ['SET', 'min.compaction.lag.ms', '10'],
    ['SET', 'max.compaction.lag.ms', '5'],
  ];
  stage.see('compaction lags', await alterConfigs(stage, topic, lags), 'INVALID_CONFIG');
  const remote = await alterConfigs(stage, topic, [['SET', 'remote.storage.enable', 'true']]);
  stage.see('tiered storage', remote, 'INVALID_CONFIG');
});

agree('a value is described as it was understood, not as it was typed', async (stage) => {
  const configs = {
    'cleanup.policy': 'compact , delete',
    preallocate: 'FALSE',
    'segment.ms': ' 5000 ',
    'min.cleanable.dirty.ratio': '1',
    'flush.ms': '9223372036854775807',
  };
  const topic = topicResource(await createTopic(stage, { configs }));
  stage.see('settings', (await overridesOf(stage, topic)).slice(0, 1), ['cleanup.policy=compact,delete']);
  stage.see('all of them', await overridesOf(stage, topic));
});

agree('a malformed change is refused', async (stage) => {
  const topic = topicResource(await createTopic(stage));
  const set = ['SET', 'flush.ms', '1'];
  stage.see('a name twice', await alterConfigs(stage, topic, [set, set]), 'INVALID_REQUEST');
  stage.see('no value', await alterConfigs(stage, topic, [['SET', 'flush.ms']]), 'INVALID_REQUEST');
  stage.see(
    'missing topic',
    await alterConfigs(stage, topicResource(missingTopic(stage)), [set]),
    'UNKNOWN_TOPIC_OR_PARTITION',
  );
  // No tool can send this, so none shows its message.
  const { errorCode } = await alterConfigs(stage, { resourceType: 1, resourceName: 'x' }, [set]);
  stage.see('unknown kind of resource', { errorCode }, 'INVALID_REQUEST');
});

agree.inEveryVersionOf([AlterConfigs], "AlterConfigs replaces all of a topic's settings", async (stage) => {
  const topic = topicResource(await createTopic(stage));
  stage.see('replace', await replaceConfigs(stage, topic, { 'segment.ms': 5000 }), 'NONE');
  stage.see('only validated', await replaceConfigs(stage, topic, {}, true), 'NONE');
  stage.see('bad value', await replaceConfigs(stage, topic, { 'segment.ms': 0 }), 'INVALID_CONFIG');
  stage.see('null', await replaceConfigs(stage, topic, { 'segment.ms': null }), 'INVALID_REQUEST');
  stage.see('afterwards', await overridesOf(stage, topic), ['segment.ms=5000']);
  stage.see(
    'missing topic',
    await replaceConfigs(stage, topicResource(missingTopic(stage)), { 'flush.ms': 1 }),
    'UNKNOWN_TOPIC_OR_PARTITION',
  );
});

agree("a topic's setting beats its broker's, which beats the cluster's", async (stage) => {
  const topic = await createTopic(stage);
  const describe = async () => {
    await settle(stage);
    await settle(stage);
    return describeConfigs(stage, topicResource(topic), ['max.message.bytes'], { includeSynonyms: true });
  };
  await alterConfigs(stage, brokerResource(), [['SET', 'message.max.bytes', '3000']]);
  try {
    stage.see("the cluster's", await describe(), { configs: [{ value: '3000', configSource: 3 }] });
    stage.see('in force', await topic.produce(['x'.repeat(3000)]), 'MESSAGE_TOO_LARGE');
    stage.see('as a resource', await describeConfigs(stage, brokerResource(), ['message.max.bytes']));
    await alterConfigs(stage, brokerResource(0), [['SET', 'message.max.bytes', '4000']]);
    stage.see("the broker's", await describe(), { configs: [{ value: '4000', configSource: 2 }] });
    await setConfig(stage, topic, 'max.message.bytes', '5000');
    stage.see("the topic's", await describe(), { configs: [{ value: '5000', configSource: 1 }] });
  } finally {
    for (const id of ['', 0])
      await alterConfigs(stage, brokerResource(id), [['DELETE', 'message.max.bytes']]);
    await settle(stage);
  }
});

agree('only some broker settings can change while it runs', async (stage) => {
  const validate = (id, ...change) =>
    alterConfigs(stage, brokerResource(id), [change], { validateOnly: true });
  stage.see('static', await validate(0, 'SET', 'replica.lag.time.max.ms', '5000'), 'INVALID_REQUEST');
  stage.see('bad value', await validate(0, 'SET', 'message.max.bytes', 'big'), 'INVALID_REQUEST');
  stage.see('another broker', await validate(1, 'SET', 'message.max.bytes', '5000'), 'INVALID_REQUEST');
  stage.see('a throttle', await validate(0, 'SET', 'leader.replication.throttled.rate', '1000'), 'NONE');
});

agree('with eligible leader replicas, min.insync.replicas is the same on every broker', async (stage) => {
  const validate = (id, ...change) =>
    alterConfigs(stage, brokerResource(id), [change], { validateOnly: true });
  stage.see('for one broker', await validate(0, 'SET', 'min.insync.replicas', '1'), 'INVALID_CONFIG');
  stage.see("removing the cluster's", await validate('', 'DELETE', 'min.insync.replicas'), 'INVALID_CONFIG');
  stage.see("the cluster's defaults", await overridesOf(stage, brokerResource()), ['min.insync.replicas=2']);
});
