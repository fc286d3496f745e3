import type { IndexEntry, Probe } from '../../../shared/log-files.ts';
import { defineWords } from '../../../shared/words.ts';
import { translated } from '../../language.ts';
import { formatCount as n, plural } from '../../ui/format.ts';

export const t = translated(
  defineWords(
    {
      segments: 'Segments',
      file: 'File',
      active: 'Active',
      offsets: 'Offsets',
      size: 'Size',
      newest: 'Largest timestamp',
      offsetEntries: 'Index entries',
      timeEntries: 'Time entries',
      fileOfSegment: 'File of the segment',
      files: { log: 'Batches', offset: 'Offset index', time: 'Time index' },
      position: 'Position',
      records: 'Records',
      epoch: 'Epoch',
      producer: 'Producer id / epoch',
      sequence: 'Sequence',
      codec: 'Codec',
      transaction: 'Transaction',
      entry: 'Entry',
      offset: 'Offset',
      relative: 'Relative offset, as stored',
      earlierBatches: 'Earlier batches',
      laterBatches: 'Later batches',
      noBatches: 'No batches yet',
      noEntriesTitle: 'No entries yet',
      noEntries: 'The index is sparse. It gains an entry after each index.interval.bytes of batches.',
      find: 'Find an offset',
      walkTitle: (offset: number) => `How a fetch finds offset ${n(offset)}`,
      step: (step: number, steps: number) => `Step ${step} of ${steps}`,
      back: 'Step back',
      next: 'Next step',
      finish: 'Show all steps',
      close: 'Close the walk',
      stages: {
        segment: (count: number) => `Search ${plural(count, 'segment')} by name`,
        index: (count: number) => `Search ${plural(count, 'index entry', 'index entries')}`,
        scan: 'Scan the batch headers',
      },
      segmentProbe: ({ index, offset, passed }: Probe) =>
        `Segment ${n(index)} starts at ${n(offset)}: ${passed ? 'this or a later one' : 'too high'}`,
      indexProbe: ({ index, offset, passed }: Probe) =>
        `Entry ${n(index)} has offset ${n(offset)}: ${passed ? 'this or a later one' : 'too high'}`,
      segmentFound: (name: string) => `It is in ${name}.log.`,
      entryFound: (entry: IndexEntry | null) =>
        entry
          ? `The nearest entry is offset ${n(entry.offset)}, so the scan starts at byte ${n(entry.value)}.`
          : 'No entry is low enough, so the scan starts at byte 0.',
      header: (position: number, range: string) => `Byte ${n(position)}: batch ${range}`,
      headersLeftOut: (count: number) => `${plural(count, 'more header')}`,
      found: (headers: number) =>
        `Found, after ${plural(headers, 'header')}. The fetch returns that whole batch.`,
      foundNext: 'The offset was compacted away. The fetch returns the next batch.',
    },
    {
      segments: '日志段',
      file: '文件',
      active: '活动',
      offsets: '偏移量',
      size: '大小',
      newest: '最大时间戳',
      offsetEntries: '索引项',
      timeEntries: '时间索引项',
      fileOfSegment: '日志段的文件',
      files: { log: '批次', offset: '偏移量索引', time: '时间索引' },
      position: '位置',
      records: '消息数',
      epoch: '纪元',
      producer: '生产者 ID / 纪元',
      sequence: '序列号',
      codec: '压缩',
      transaction: '事务',
      entry: '索引项',
      offset: '偏移量',
      relative: '文件中的相对偏移量',
      earlierBatches: '更早的批次',
      laterBatches: '更晚的批次',
      noBatches: '还没有批次',
      noEntriesTitle: '还没有索引项',
      noEntries: '索引是稀疏的：每写入 index.interval.bytes 字节的批次才增加一项。',
      find: '查找偏移量',
      walkTitle: (offset) => `拉取请求如何找到偏移量 ${n(offset)}`,
      step: (step, steps) => `第 ${step} 步，共 ${steps} 步`,
      back: '上一步',
      next: '下一步',
      finish: '显示全部步骤',
      close: '关闭演示',
      stages: {
        segment: (count) => `按文件名查找 ${n(count)} 个日志段`,
        index: (count) => `查找 ${n(count)} 个索引项`,
        scan: '顺序扫描批次头',
      },
      segmentProbe: ({ index, offset, passed }) =>
        `日志段 ${n(index)} 始于 ${n(offset)}：${passed ? '在此或其后' : '过大'}`,
      indexProbe: ({ index, offset, passed }) =>
        `索引项 ${n(index)} 的偏移量为 ${n(offset)}：${passed ? '在此或其后' : '过大'}`,
      segmentFound: (name) => `它位于 ${name}.log 中。`,
      entryFound: (entry) =>
        entry
          ? `最近的索引项是偏移量 ${n(entry.offset)}，因此从第 ${n(entry.value)} 字节开始扫描。`
          : '没有足够小的索引项，因此从第 0 字节开始扫描。',
      header: (position, range) => `第 ${n(position)} 字节：批次 ${range}`,
      headersLeftOut: (count) => `另有 ${n(count)} 个批次头`,
      found: (headers) => `读取 ${n(headers)} 个批次头后找到。拉取请求会返回整个批次。`,
      foundNext: '该偏移量已被压实，拉取请求会返回其后的批次。',
    },
  ),
);
