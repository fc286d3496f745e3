import { BROKER_SETTINGS } from '../../shared/settings/broker.ts';
import { CONSUMER_SETTINGS } from '../../shared/settings/consumer.ts';
import { PRODUCER_SETTINGS } from '../../shared/settings/producer.ts';
import type { Setting, SettingsTable } from '../../shared/settings/setting.ts';
import { TOPIC_SETTINGS } from '../../shared/settings/topic.ts';
import { language } from '../language.ts';
import { BROKER_MEANINGS } from './chinese/broker.ts';
import { CONSUMER_MEANINGS, PRODUCER_MEANINGS } from './chinese/clients.ts';
import { TOPIC_MEANINGS } from './chinese/topic.ts';

function pairs(table: SettingsTable, meanings: Record<string, string>): [string | undefined, string][] {
  return Object.entries(meanings).map(([name, chinese]) => [table[name]?.meaning, chinese]);
}

/** By English meaning, since one name can be two settings, and one setting can have two names. */
const CHINESE = new Map([
  ...pairs(TOPIC_SETTINGS, TOPIC_MEANINGS),
  ...pairs(BROKER_SETTINGS, BROKER_MEANINGS),
  ...pairs(PRODUCER_SETTINGS, PRODUCER_MEANINGS),
  ...pairs(CONSUMER_SETTINGS, CONSUMER_MEANINGS),
]);

export function meaningOf({ meaning }: Setting): string {
  return (language.value === 'zh' && CHINESE.get(meaning)) || meaning;
}
