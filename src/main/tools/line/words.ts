import { defineWords } from '../../../shared/words.ts';

export const WORDS = defineWords(
  {
    today: (old: string) => `An older spelling (${old}). Today this is written:`,
    elsewhere: (named: string, own: string) =>
      `${named} is not this cluster. The terminal reaches no other, so it used ${own}.`,
    noServer: (own: string) => `Kafka's tool needs --bootstrap-server. The terminal used ${own}.`,
    help: () =>
      'These tools run against this cluster. Add --help to one for its flags. Tab completes, ↑ and ↓ recall, Ctrl+C stops a tool, and clear empties the tab.',
  },
  {
    today: (old) => `这是旧版写法（${old}）。现在应写作：`,
    elsewhere: (named, own) => `${named} 不是本集群。终端只能连接本集群，因此改用了 ${own}。`,
    noServer: (own) => `Kafka 的工具需要 --bootstrap-server。终端使用了 ${own}。`,
    help: () =>
      '以下工具都作用于本集群。加上 --help 可查看参数。Tab 补全，↑ 和 ↓ 调出历史，Ctrl+C 停止工具，clear 清屏。',
  },
);
