import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';
import { formatCount, plural } from '../ui/format.ts';

export const t = translated(
  defineWords(
    {
      settings: 'Settings',
      filter: 'Filter settings',
      filterCount: (count: number) => `Filter ${plural(count, 'setting')}`,
      overrides: (count: number) => plural(count, 'override'),
      showAll: 'Show all',
      showFewer: 'Show fewer',
      noMatch: 'No setting matches.',
      override: 'Override',
      otherwise: (value: string) => `Otherwise ${value || 'empty'}`,
      reset: (name: string) => `Reset ${name}`,
      fixed: 'Fixed at creation',
      fixedMeaning: 'It can be set only when a cluster is created.',
      anyOf: (choices: readonly string[]) => `Any of: ${choices.join(', ')}.`,
      none: '(none)',
      noLimit: 'no limit',
      labOnly: { text: 'Lab only', meaning: 'Kafka has no such setting.' },
      inert: { text: 'Inert', meaning: 'Accepted and reported, but it changes nothing here.' },
      historic: { text: 'Historic', meaning: 'Kafka before 0.11.' },
      belowMinimum: (minimum: number) => ({
        text: "Below Kafka's minimum",
        meaning: `Kafka refuses values under ${formatCount(minimum)}.`,
      }),
    },
    {
      settings: '配置',
      filter: '筛选配置',
      filterCount: (count) => `筛选 ${count} 项配置`,
      overrides: (count) => `已覆盖 ${count} 项`,
      showAll: '显示全部',
      showFewer: '收起',
      noMatch: '没有匹配的配置。',
      override: '已覆盖',
      otherwise: (value) => (value ? `不覆盖时为 ${value}` : '不覆盖时为空'),
      reset: (name) => `重置 ${name}`,
      fixed: '创建后不可改',
      fixedMeaning: '只能在创建集群时设置。',
      anyOf: (choices) => `可多选：${choices.join('、')}。`,
      none: '（无）',
      noLimit: '不限',
      labOnly: { text: 'Brokerlab 专有', meaning: 'Kafka 没有这项配置。' },
      inert: { text: '不生效', meaning: '可以设置和查询，但在这里不起作用。' },
      historic: { text: '历史行为', meaning: 'Kafka 0.11 之前的行为。' },
      belowMinimum: (minimum) => ({
        text: '低于 Kafka 的下限',
        meaning: `Kafka 不接受小于 ${formatCount(minimum)} 的值。`,
      }),
    },
  ),
);
