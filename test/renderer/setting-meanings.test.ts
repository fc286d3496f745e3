import { expect, test } from 'vitest';
import { language } from '../../src/renderer/language.ts';
import { meaningOf } from '../../src/renderer/settings/meanings.ts';
import { BROKER_SETTINGS } from '../../src/shared/settings/broker.ts';
import { CONSUMER_SETTINGS } from '../../src/shared/settings/consumer.ts';
import { PRODUCER_SETTINGS } from '../../src/shared/settings/producer.ts';
import { TOPIC_SETTINGS } from '../../src/shared/settings/topic.ts';

language.value = 'zh';

test.for(Object.entries({ BROKER_SETTINGS, TOPIC_SETTINGS, PRODUCER_SETTINGS, CONSUMER_SETTINGS }))(
  'every one of %s has its meaning in Chinese',
  ([, table]) => {
    const missing = Object.keys(table).filter((name) => !/\p{Script=Han}/u.test(meaningOf(table[name])));
    expect(missing, 'Add these to src/renderer/settings/chinese/').toEqual([]);
  },
);

test('a name that two tables share keeps both of its meanings', () => {
  expect(meaningOf(TOPIC_SETTINGS['compression.type'])).toBe('批次存储时使用的压缩算法。');
  expect(meaningOf(PRODUCER_SETTINGS['compression.type'])).toBe('每个批次的压缩算法。');
});
