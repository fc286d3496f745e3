import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

export const t = translated(
  defineWords(
    {
      title: 'Connect your own client',
      description: 'Any Kafka client on this machine reaches the cluster, in plaintext and with no login.',
      servers: 'Bootstrap servers',
      client: 'Client',
      role: 'Program',
      roles: { produce: 'Producer', consume: 'Consumer' },
      topic: 'Topic',
      group: 'Group',
      noTopic: (topic: string) =>
        `There is no topic yet. Create ${topic} first: not every client does so by itself.`,
      promises: {
        produce:
          'It waits for all in-sync replicas, retries without duplicates, and places keys as Java does.',
        consume:
          'It starts at the earliest record, skips aborted ones, and commits only what it has printed.',
      },
      kcatCommits: 'kcat commits on a timer, so a crash can skip a record that it had not printed yet.',
      code: 'Code',
      saveAs: (file: string) => `Save it as ${file}, then run:`,
      saveJavaAs: (file: string) =>
        `Save it as ${file}, put kafka-clients and its dependencies in libs/, then run:`,
      commands: 'Commands',
    },
    {
      title: '连接你自己的客户端',
      description: '本机上的任何 Kafka 客户端都能连接此集群，使用明文，无需认证。',
      servers: 'Bootstrap 地址',
      client: '客户端',
      role: '程序',
      roles: { produce: '生产者', consume: '消费者' },
      topic: '主题',
      group: '消费者组',
      noTopic: (topic) => `还没有主题。请先创建 ${topic}：并非所有客户端都会自动创建。`,
      promises: {
        produce: '等待所有 ISR 副本确认，重试不会产生重复，key 的分区方式与 Java 客户端一致。',
        consume: '从最早的消息开始读，跳过已中止的消息，只提交已经打印过的位置。',
      },
      kcatCommits: 'kcat 定时提交，崩溃时可能跳过尚未打印的消息。',
      code: '代码',
      saveAs: (file) => `保存为 ${file}，然后运行：`,
      saveJavaAs: (file) => `保存为 ${file}，把 kafka-clients 及其依赖放进 libs/，然后运行：`,
      commands: '命令',
    },
  ),
);
