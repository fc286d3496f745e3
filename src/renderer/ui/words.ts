import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

export const t = translated(
  defineWords(
    {
      cancel: 'Cancel',
      close: 'Close',
      done: 'Done',
      actions: 'Actions',
      dismiss: 'Dismiss',
      copy: (what: string) => `Copy ${what}`,
      copied: 'Copied',
      previousPage: 'Previous page',
      nextPage: 'Next page',
      pageRange: (first: string, last: string, total: string) => `${first}–${last} of ${total}`,
    },
    {
      cancel: '取消',
      close: '关闭',
      done: '完成',
      actions: '操作',
      dismiss: '忽略',
      copy: (what) => `复制：${what}`,
      copied: '已复制',
      previousPage: '上一页',
      nextPage: '下一页',
      pageRange: (first, last, total) => `第 ${first}–${last} 项，共 ${total} 项`,
    },
  ),
);
