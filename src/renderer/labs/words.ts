import type { LabKind, Track } from '../../shared/labs/lab.ts';
import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

export const t = translated(
  defineWords(
    {
      labs: 'Labs',
      freePlay: 'Free play',
      firstLoss: 'Watch a record get lost',
      firstLossPitch: 'A broker acknowledges some orders, and dies. It takes a minute.',
      course: 'Take the course',
      coursePitch: 'Learn when Kafka loses or repeats records, and how to stop it.',
      kinds: { tour: 'Tour', incident: 'Incident', challenge: 'Challenge' } satisfies Record<LabKind, string>,
      tracks: {
        basics: 'Basics',
        producing: 'Producing',
        consuming: 'Consuming',
        replication: 'Replication',
        racks: 'Racks',
        storage: 'Storage',
        clients: 'Bring your own client',
        other: 'Other labs',
      } satisfies Record<Track, string>,
      leaveFreePlay: {
        title: 'Leave free play?',
        description: 'Its cluster and its recording will be gone, unless you have saved them as a lab.',
        submitLabel: 'Leave',
      },
    },
    {
      labs: '实验',
      freePlay: '自由演练',
      firstLoss: '看一条消息如何丢失',
      firstLossPitch: 'Broker 确认了几笔订单，随即宕机。只需一分钟。',
      course: '学习课程',
      coursePitch: '了解 Kafka 何时会丢消息或重复消息，又该如何避免。',
      kinds: { tour: '导览', incident: '事故', challenge: '挑战' },
      tracks: {
        basics: '基础',
        producing: '生产',
        consuming: '消费',
        replication: '复制',
        racks: '机架',
        storage: '存储',
        clients: '使用自己的客户端',
        other: '其他实验',
      },
      leaveFreePlay: {
        title: '离开自由演练？',
        description: '如果还没有保存为实验，它的集群和录制的操作都会消失。',
        submitLabel: '离开',
      },
    },
  ),
);
