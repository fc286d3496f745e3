import { plural } from '../../../shared/format.ts';
import type { LabListing } from '../../../shared/labs/lab.ts';
import { progressSchema, type LabProgress, type CourseProgress } from '../../../shared/labs/progress.ts';
import { markup, Markup, wholePage } from '../../../shared/report/html.ts';
import { UserError } from '../../../shared/user-error.ts';
import { defineWords, type Language } from '../../../shared/words.ts';
import { shown } from '../../labs/measures/values.ts';

const WORDS = defineWords(
  {
    title: 'Brokerlab progress',
    total: (done: number, all: number) => `${done} of ${plural(all, 'lab')} completed`,
    completed: (day: string) => `Completed on ${day}`,
    begun: 'Begun',
    notBegun: 'Not begun',
    right: 'Right',
    wrong: 'Wrong',
    passed: 'Fix passed',
    failed: 'Fix failed',
    unchanged: 'no change',
    ownProgram: 'the learner’s own program',
    hints: (count: number) => `${plural(count, 'hint')} used.`,
    sawSolution: 'The solution was looked at.',
  },
  {
    title: 'Brokerlab 学习进度',
    total: (done, all) => `共 ${all} 个实验，已完成 ${done} 个`,
    completed: (day) => `完成于 ${day}`,
    begun: '已开始',
    notBegun: '未开始',
    right: '答对',
    wrong: '答错',
    passed: '修复通过',
    failed: '修复未通过',
    unchanged: '没有改动',
    ownProgram: '学员自己的程序',
    hints: (count) => `使用了 ${count} 条提示。`,
    sawSolution: '查看过答案。',
  },
);

const STYLE = `body{max-width:48rem}section{border-top:1px solid #8884;padding:.6rem 0;break-inside:avoid}
h2{font-size:1rem;margin:0;display:flex;justify-content:space-between;gap:1rem}h2 small{font-weight:400;white-space:nowrap}`;

const DATA_START = '<script type="application/json" id="brokerlab-progress">';

/** A page that needs nothing else, runs nothing, and carries the progress that it shows. */
export function writeReport(
  progress: CourseProgress,
  course: readonly LabListing[],
  language: Language,
): string {
  const t = WORDS[language];
  const titles = new Map([
    ...course.map(({ name, title }) => [name, title] as const),
    ...Object.entries(progress.labs).map(([name, { title }]) => [name, title] as const),
  ]);
  const labs = new Map(Object.entries(progress.labs));
  const done = [...labs.values()].filter(({ completedAtMs }) => completedAtMs !== null).length;
  return wholePage([t.title, progress.learner].filter(Boolean).join(' · '), language, STYLE, [
    markup`<p>${t.total(done, titles.size)}</p>`,
    [...titles].map(([name, title]) => section(title[language], labs.get(name), language)),
    new Markup(`${DATA_START}${JSON.stringify(progress).replaceAll('<', '\\u003c')}</script>`),
  ]);
}

export function readReport(text: string): CourseProgress {
  const [, rest] = text.split(DATA_START);
  if (rest === undefined) throw new UserError('This file is not a progress report that Brokerlab exported.');
  try {
    return progressSchema.parse(JSON.parse(rest.split('</script>')[0] ?? ''));
  } catch (error) {
    throw error instanceof SyntaxError ? new UserError('This report is damaged or cut short.') : error;
  }
}

function section(title: string, progress: LabProgress | undefined, language: Language): Markup {
  const t = WORDS[language];
  const {
    answers = {},
    attempts = [],
    hintsSeen = 0,
    sawSolution = false,
    completedAtMs = null,
  } = progress ?? {};
  const day =
    completedAtMs !== null && new Date(completedAtMs).toLocaleDateString(language, { dateStyle: 'medium' });
  const status = day ? t.completed(day) : progress ? t.begun : t.notBegun;
  const rows = [
    ...Object.values(answers).map(
      ({ ask, given, isRight }) =>
        markup`<tr><th>${isRight ? t.right : t.wrong}<td>${ask[language]}<br><b>${given[language]}</b>`,
    ),
    ...attempts.map(({ passed, changes }) => {
      const lines = changes.map(
        ({ path, after }) => markup`<div><code>${path.join('.')} = ${shown(after)}</code></div>`,
      );
      return markup`<tr><th>${passed ? t.passed : t.failed}<td>${lines.length > 0 ? lines : progress?.kind === 'challenge' ? t.ownProgram : t.unchanged}`;
    }),
  ];
  const help = [hintsSeen > 0 && t.hints(hintsSeen), sawSolution && t.sawSolution].filter(Boolean).join(' ');
  const table = rows.length > 0 && markup`<table>${rows}</table>`;
  return markup`<section><h2>${title} <small>${status}</small></h2>${table}${help && markup`<p>${help}</p>`}</section>\n`;
}
