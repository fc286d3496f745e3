import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

export const t = translated(
  defineWords(
    {
      tabs: 'Terminal tabs',
      tab: (name: string) => `Tab ${name}`,
      newTab: 'New tab',
      closeTab: 'Close this tab',
      stop: 'Stop',
      output: 'Terminal output',
      command: 'Command',
      input: 'Input',
      commandHint: 'A kafka-*.sh command, or help',
      inputHint: 'Each line is sent as a record. Ctrl+C ends it.',
      pausedHint: 'The clock is paused. The tool goes on when it runs.',
      busyHint: 'Running. Ctrl+C stops it.',
      intro:
        "Kafka's tools run here against this cluster, and no other. Paste a line from any tutorial, or try one:",
      completions: 'Completions',
      copyLine: 'Copy the line',
    },
    {
      tabs: '终端标签页',
      tab: (name) => `标签页 ${name}`,
      newTab: '新建标签页',
      closeTab: '关闭此标签页',
      stop: '停止',
      output: '终端输出',
      command: '命令',
      input: '输入',
      commandHint: '输入 kafka-*.sh 命令，或 help',
      inputHint: '每一行作为一条消息发送。按 Ctrl+C 结束。',
      pausedHint: '时钟已暂停，恢复后工具才会继续。',
      busyHint: '正在运行。按 Ctrl+C 停止。',
      intro: '在这里运行 Kafka 的命令行工具，只作用于本集群。可以直接粘贴教程里的命令，或试试这些：',
      completions: '补全候选',
      copyLine: '复制这条命令',
    },
  ),
);
