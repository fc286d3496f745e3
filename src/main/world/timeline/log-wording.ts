import type { ClusterEvent } from '../../../shared/events/cluster.ts';
import type { StorageEvent } from '../../../shared/events/storage.ts';
import { formatListIn } from '../../../shared/format.ts';
import { LEDGER_WORDS } from '../../../shared/ledger/wording.ts';
import { defineWords } from '../../../shared/words.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { PARTITIONS, say, sayOf, type Worded, type WorldEvent } from './event.ts';

type EventOf<Type> = ClusterEvent & { type: Type };

const TRUNCATIONS = defineWords<Record<EventOf<'log-truncated'>['reason'], string>>(
  {
    diverged: 'which the leader does not have',
    'historic-high-watermark': 'which lay above its high watermark',
    'power-loss': 'which it had not flushed',
    wipe: 'with its disk',
    rebuild: 'to copy them again from the leader',
  },
  {
    diverged: '因为 Leader 没有这些消息',
    'historic-high-watermark': '因为它们在其高水位之上',
    'power-loss': '因为它们尚未刷盘',
    wipe: '因为磁盘被清空',
    rebuild: '以便从 Leader 重新复制',
  },
);

export function wordReplication(event: WorldEvent): Worded {
  switch (event.type) {
    case 'leader-elected':
      return wordElection(event);
    case 'isr-changed':
      return wordIsrChange(event);
    case 'log-truncated': {
      const { replica, reason } = event;
      return sayOf(
        replica,
        'bad',
        `Broker ${replica.brokerId} dropped ${LEDGER_WORDS.en.offsets(event)} of ${PARTITIONS}, ${TRUNCATIONS.en[reason]}.`,
        `Broker ${replica.brokerId} 丢弃了 ${PARTITIONS} 的${LEDGER_WORDS.zh.offsets(event)}，${TRUNCATIONS.zh[reason]}。`,
      );
    }
    default:
      return 'brokerId' in event && 'partition' in event ? wordStorage(event) : undefined;
  }
}

function wordElection({ partition, leader, election }: EventOf<'leader-elected'>): Worded {
  if (election === 'first') return undefined;
  if (leader === -1)
    return sayOf(partition, 'bad', `No broker leads ${PARTITIONS}.`, `${PARTITIONS} 没有 Leader。`);
  return sayOf(
    partition,
    election === 'unclean' || election === 'last-known' ? 'bad' : 'normal',
    `Broker ${leader} took the lead of ${PARTITIONS}${LEDGER_WORDS.en.elections[election]}.`,
    `Broker ${leader} ${LEDGER_WORDS.zh.elections[election]}成为 ${PARTITIONS} 的 Leader。`,
  );
}

function wordIsrChange({ partition, isr, previousIsr, minInsyncReplicas }: EventOf<'isr-changed'>): Worded {
  const joined = isr.filter((id) => !previousIsr.includes(id));
  const grew = joined.length > 0;
  const moved = (grew ? joined : previousIsr.filter((id) => !isr.includes(id))).toSorted((a, b) => a - b);
  if (moved.length === 0) return undefined;
  const en = `Broker${moved.length > 1 ? 's' : ''} ${formatListIn('en', moved)} ${grew ? 'joined' : 'left'} the ISR of ${PARTITIONS}`;
  const zh = `Broker ${formatListIn('zh', moved)} ${grew ? '加入' : '退出'}了 ${PARTITIONS} 的 ISR`;
  return isr.length < minInsyncReplicas
    ? sayOf(partition, 'bad', `${en}, which is too small for acks=all.`, `${zh}，ISR 已不足以满足 acks=all。`)
    : sayOf(partition, grew ? 'good' : 'normal', `${en}.`, `${zh}。`);
}

function wordStorage(event: StorageEvent & { brokerId: number }): Worded {
  const broker = `Broker ${event.brokerId}`;
  const routine = (en: string, zh: string): Worded =>
    sayOf(event.partition, 'normal', `${broker} ${en}.`, `${broker} ${zh}。`);
  switch (event.type) {
    case 'segments-deleted':
      return routine(`deleted old segments of ${PARTITIONS}`, `删除了 ${PARTITIONS} 的旧日志段`);
    case 'log-cleaned':
      return routine(`compacted ${PARTITIONS}`, `压实了 ${PARTITIONS}`);
    case 'log-recovered':
      return routine(`checked the unflushed end of ${PARTITIONS}`, `检查了 ${PARTITIONS} 未刷盘的尾部`);
    case 'torn-tail-cut': {
      const { cutBytes, file, logEndOffset } = event;
      const [en, zh] =
        cutBytes > 0
          ? [
              `cut a torn tail of ${cutBytes} bytes from ${file}`,
              `从 ${file} 截去了 ${cutBytes} 字节的残缺尾部`,
            ]
          : [`found ${file} cut short`, `发现 ${file} 被截短`];
      return say(
        'bad',
        `${broker} ${en}. The log now ends at offset ${logEndOffset}.`,
        `${broker} ${zh}。日志末端现为偏移量 ${logEndOffset}。`,
      );
    }
    case 'log-missing':
      return say(
        'bad',
        `${broker} found the segments of ${event.folder} gone.`,
        `${broker} 发现 ${event.folder} 的日志段已丢失。`,
      );
    case 'log-set-aside':
      return say(
        'normal',
        `${broker} set its files of ${partitionName(event.partition)} aside in ${event.folder}.`,
        `${broker} 将 ${partitionName(event.partition)} 的文件移到了 ${event.folder}。`,
      );
    case 'index-rebuilt':
      return say(
        'normal',
        `${broker} rebuilt the index of ${event.file}.`,
        `${broker} 重建了 ${event.file} 的索引。`,
      );
    case 'log-damaged':
      return say(
        'bad',
        `${broker} took its replica of ${partitionName(event.partition)} offline. ${event.damage}`,
        `${broker} 将其 ${partitionName(event.partition)} 的副本下线。${event.damage}`,
      );
    default:
      return undefined;
  }
}
