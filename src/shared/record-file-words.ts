import type { ExportResult, ImportFormat, ImportPlan } from './api/record-files.ts';
import { formatCount, plural } from './format.ts';
import { defineWords, type Language } from './words.ts';

export const RECORD_FILE_WORDS = defineWords(
  {
    formats: { jsonl: 'JSON Lines', csv: 'CSV', lines: 'Plain lines' } as Record<ImportFormat, string>,
    exported: (count: number) => `Exported ${plural(count, 'record')}.`,
    imported: (count: number, topic: string) => `Imported ${plural(count, 'record')} into ${topic}.`,
    titleLines: (count: number) => `Left out: ${plural(count, 'line')} above the header.`,
    newTopic: 'The topic is a new one, created by this import.',
    keptForEver:
      'The import gives the topic retention.ms=-1, since the default would delete records as old as these.',
    restamped: 'The topic has LogAppendTime, so the broker replaces the file’s timestamps.',
    unstable: (count: number) =>
      `Left out: ${plural(count, 'offset')} behind a transaction that is still open.`,
    deleted: (count: number) => `Deleted before the export got there: ${plural(count, 'offset')}.`,
  },
  {
    formats: { jsonl: 'JSON Lines', csv: 'CSV', lines: '纯文本行' },
    exported: (count) => `已导出 ${formatCount(count)} 条消息。`,
    imported: (count, topic) => `已向 ${topic} 导入 ${formatCount(count)} 条消息。`,
    titleLines: (count) => `已略去表头上方的 ${count} 行。`,
    newTopic: '这是新主题，由导入创建。',
    keptForEver: '导入会把主题的 retention.ms 设为 -1，因为默认值会删除这么旧的消息。',
    restamped: '该主题使用 LogAppendTime，Broker 会替换文件中的时间戳。',
    unstable: (count) => `有 ${formatCount(count)} 个偏移量位于尚未结束的事务之后，未导出。`,
    deleted: (count) => `有 ${formatCount(count)} 个偏移量在导出到达之前已被删除。`,
  },
);

export function importNotes(plan: ImportPlan, language: Language): string[] {
  const t = RECORD_FILE_WORDS[language];
  return [
    plan.titleLines > 0 && t.titleLines(plan.titleLines),
    plan.isNewTopic && t.newTopic,
    plan.liftsRetention && t.keptForEver,
    plan.isRestamped && t.restamped,
  ].filter((note) => note !== false);
}

export function exportNotes({ unstableOffsets, deletedOffsets }: ExportResult, language: Language): string[] {
  const t = RECORD_FILE_WORDS[language];
  return [
    unstableOffsets > 0 && t.unstable(unstableOffsets),
    deletedOffsets > 0 && t.deleted(deletedOffsets),
  ].filter((note) => note !== false);
}
