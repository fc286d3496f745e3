import { format } from 'prettier';
import { expect, it } from 'vitest';
import { BROKER_SETTINGS, startingOverrides } from '../../src/shared/settings/broker.ts';
import { CLIENT_SETTINGS } from '../../src/shared/settings/client.ts';
import { CONSUMER_SETTINGS } from '../../src/shared/settings/consumer.ts';
import { PRODUCER_SETTINGS } from '../../src/shared/settings/producer.ts';
import { formatSetting } from '../../src/shared/settings/setting.ts';
import { TOPIC_SETTINGS } from '../../src/shared/settings/topic.ts';

const code = (text) => (text ? `\`${text}\`` : '');
const table = (heads, rows) =>
  [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function meaningOf({ meaning, choices, kafkaMin, inert, labOnly, dynamic }) {
  const notes = [
    choices && `One of ${choices.map((choice) => code(choice) || 'nothing').join(', ')}.`,
    kafkaMin && `Kafka's minimum is ${kafkaMin}.`,
    inert && '_Inert._',
    labOnly && '_Lab only._',
    dynamic && '_Dynamic._',
  ];
  return [meaning.replaceAll(/__\w+/g, code), ...notes.filter(Boolean)].join(' ');
}

const row = ([name, setting]) => [code(name), code(formatSetting(setting.default)), meaningOf(setting)];

const listed = (settings, elsewhere = []) =>
  table(
    ['Setting', 'Default', 'Meaning'],
    Object.entries(settings)
      .filter(([name]) => !elsewhere.includes(name))
      .map(row),
  );

it('lists in the manual the settings that the tables hold', async () => {
  const topicDefaults = Object.values(TOPIC_SETTINGS).map(({ brokerName }) => brokerName);
  const page = `# Settings

Settings have Kafka's names and defaults. An _inert_ one is accepted and reported, but changes nothing. A _lab only_ one
is not Kafka's. A _dynamic_ broker setting can change while brokers run, as can every broker default of a topic setting.
This page is made from the tables in \`src/shared/settings\` by \`npm test -- test/docs --update\`.

## Starting overrides

A new cluster departs from Kafka's defaults in these. Counts are capped by the brokers that there are.

${table(
  ['Setting', 'Value'],
  Object.entries(startingOverrides(3)).map((pair) => pair.map(code)),
)}

## Topics

${table(
  ['Setting', 'Default', 'Meaning', 'Broker default'],
  Object.entries(TOPIC_SETTINGS).map((entry) => [...row(entry), code(entry[1].brokerName)]),
)}

## Brokers

${listed(BROKER_SETTINGS, topicDefaults)}

## Producers

${listed(PRODUCER_SETTINGS, Object.keys(CLIENT_SETTINGS))}

## Consumers

${listed(CONSUMER_SETTINGS, Object.keys(CLIENT_SETTINGS))}

## Every built-in client

${listed(CLIENT_SETTINGS)}
`;
  await expect(await format(page, { parser: 'markdown' })).toMatchFileSnapshot('../../docs/settings.md');
});
