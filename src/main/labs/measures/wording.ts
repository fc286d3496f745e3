import type { Objection } from '../../../shared/labs/grade.ts';
import { defineWords, inBoth, type Bilingual, type Language } from '../../../shared/words.ts';
import type { Evidence } from './evaluate.ts';
import { shown } from './values.ts';

const MAX_VALUE_LENGTH = 4000;
const SHORTEST_RUN = 4;

/** The labels of the ledger's counts, by the names of their measures. */
export const COUNT_LABELS: Readonly<Record<string, Bilingual>> = {
  acknowledged: { en: 'Acknowledged', zh: '已确认' },
  processed: { en: 'Processed', zh: '已处理' },
  lost: { en: 'Lost', zh: '丢失' },
  duplicated: { en: 'Duplicated', zh: '重复' },
  skipped: { en: 'Skipped', zh: '跳过' },
  reordered: { en: 'Reordered', zh: '乱序' },
  writtenDespiteError: { en: 'Written despite an error', zh: '报错但已写入' },
};

const WORDS = defineWords(
  {
    nothing: 'none',
    comma: ', ',
    yes: 'yes',
    no: 'no',
    inThisRun: 'In this run',
    miss: (label: string, found: string, wanted: string) => `${label}: ${found}. Wanted: ${wanted}.`,
    bounds: {
      '<': 'less than',
      '<=': 'at most',
      '>': 'more than',
      '>=': 'at least',
      '!=': 'anything but',
    } as Record<string, string>,
    untrue: 'This run did not bring it about.',
    unmeasured: 'This run left nothing to measure it by.',
  },
  {
    nothing: '无',
    comma: '、',
    yes: '是',
    no: '否',
    inThisRun: '本次运行',
    miss: (label, found, wanted) => `${label}：${found}。要求：${wanted}。`,
    bounds: { '<': '小于', '<=': '至多', '>': '大于', '>=': '至少', '!=': '不是' },
    untrue: '本次运行没有做到。',
    unmeasured: '本次运行没有留下可供判断的结果。',
  },
);

const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** A value within a lab's text. */
export function wordValue(value: unknown, language: Language): string {
  if (value === null || (Array.isArray(value) && value.length === 0)) return WORDS[language].nothing;
  if (typeof value === 'number') return String(Math.round(value * 100) / 100);
  if (typeof value === 'string') return value.slice(0, MAX_VALUE_LENGTH);
  if (!Array.isArray(value)) return shown(value);
  const items = value.map((item) => (Array.isArray(item) ? shown(item) : wordValue(item, language)));
  return items.join(WORDS[language].comma).slice(0, MAX_VALUE_LENGTH);
}

/** A value beside its label, where there is little room. */
export function wordReading(value: unknown, language: Language): string {
  if (typeof value === 'boolean') return WORDS[language][value ? 'yes' : 'no'];
  return wordValue(Array.isArray(value) ? withRanges(value) : value, language);
}

/** 3, 4, 5, 6 becomes 3–6. Records hold their numbers as text. */
function withRanges(items: readonly unknown[]): unknown[] {
  const numberOf = (item: unknown): number =>
    typeof item !== 'object' && /^\d+$/.test(String(item)) ? Number(item) : NaN;
  const runs: unknown[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && numberOf(item) === numberOf(run.at(-1)) + 1) run.push(item);
    else runs.push([item]);
  }
  return runs.flatMap((run) =>
    run.length < SHORTEST_RUN ? run : `${numberOf(run[0])}–${numberOf(run.at(-1))}`,
  );
}

/** The author is told the values by their measures, as in "lost = 5.", and the learner by their labels. */
export function objectionTo(
  { left, operator, right }: Evidence,
  labels: ReadonlyMap<string, Bilingual>,
): Required<Objection> {
  const values = [left, right].flatMap(({ source, value }) => (source ? `${source} = ${shown(value)}` : []));
  const [found, wanted, relation] = left.source
    ? [left, right, operator]
    : [right, left, MIRRORED[operator] ?? operator];
  const label = labels.get(found.source ?? '');
  const plain = inBoth((language) => {
    const t = WORDS[language];
    if (!label && typeof found.value === 'boolean') return t.untrue;
    const bound = [t.bounds[relation.slice(0, 2)], wordReading(wanted.value, language)].join(' ').trim();
    return t.miss(label?.[language] ?? t.inThisRun, wordReading(found.value, language), bound);
  });
  return { message: `${values.join('; ') || 'It is false'}.`, plain };
}

/** For a condition that has no value. */
export const UNMEASURED = inBoth((language) => WORDS[language].unmeasured);

/** For a labelled measure that has none. */
export const UNKNOWN: Bilingual = { en: '?', zh: '?' };
