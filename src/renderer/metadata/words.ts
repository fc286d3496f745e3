import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';
import { formatCount, plural } from '../ui/format.ts';

export const t = translated(
  defineWords(
    {
      title: 'Metadata',
      offset: (offset: number) => `Metadata log at offset ${formatCount(offset)}`,
      show: 'Show',
      everything: 'Everything',
      changes: 'Changes',
      markSeen: 'Mark as seen',
      nothingChanged: 'Nothing has changed',
      nothingChangedHint:
        'Kill a broker or create a topic, here or on another screen, and what it changes is listed.',
      change: { added: 'New', removed: 'Gone', changed: 'Changed' },
      below: (count: number) => plural(count, 'change'),
      empty: 'empty',
      session: (seconds: number) => `${seconds} s of session left`,
      noSession: 'no session',
      node: 'Selected node',
      value: 'Value',
      was: 'Before',
      then: 'Then, with ZooKeeper',
      now: 'Now, with KRaft',
      standIn:
        "The tree has ZooKeeper's layout and this cluster's live values. Here SQLite stands for the KRaft log.",
    },
    {
      title: '元数据',
      offset: (offset) => `元数据日志偏移量 ${formatCount(offset)}`,
      show: '显示',
      everything: '全部',
      changes: '变更',
      markSeen: '标为已读',
      nothingChanged: '没有变更',
      nothingChangedHint: '强杀一个 Broker 或创建一个主题，由此引起的变更就会列在这里。',
      change: { added: '新增', removed: '已移除', changed: '已变更' },
      below: (count) => `${formatCount(count)} 处变更`,
      empty: '空',
      session: (seconds) => `会话剩余 ${seconds} 秒`,
      noSession: '没有会话',
      node: '选中的节点',
      value: '值',
      was: '变更前',
      then: '过去：ZooKeeper',
      now: '现在：KRaft',
      standIn: '这棵树沿用 ZooKeeper 的结构，显示的是本集群的实时值。这里用 SQLite 代替 KRaft 日志。',
    },
  ),
);
