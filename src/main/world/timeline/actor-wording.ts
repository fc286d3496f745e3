import { CRASH_MOMENTS } from '../../../shared/actors/consumer.ts';
import type { LeaveReason } from '../../../shared/events/coordinator.ts';
import { LEDGER_WORDS } from '../../../shared/ledger/wording.ts';
import { defineWords } from '../../../shared/words.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { say, type Worded, type WorldEvent } from './event.ts';

const DEPARTURES = defineWords<Record<LeaveReason, string>>(
  {
    left: 'left',
    'session-timeout': 'missed its heartbeats and was dropped from',
    'rebalance-timeout': 'was too slow in a rebalance and was dropped from',
    replaced: 'was replaced by its static twin in',
  },
  {
    left: '离开了',
    'session-timeout': '心跳超时，被移出',
    'rebalance-timeout': '在再平衡中超时，被移出',
    replaced: '被同名静态成员取代，退出了',
  },
);

export function wordGroup(event: WorldEvent): Worded {
  switch (event.type) {
    case 'member-joined': {
      const { clientId, groupId } = event.member;
      return say(
        'normal',
        `Consumer ${clientId} joined the group ${groupId}.`,
        `消费者 ${clientId} 加入了消费者组 ${groupId}。`,
      );
    }
    case 'member-left': {
      const { member, reason } = event;
      return say(
        reason === 'left' ? 'normal' : 'bad',
        `Consumer ${member.clientId} ${DEPARTURES.en[reason]} the group ${member.groupId}.`,
        `消费者 ${member.clientId} ${DEPARTURES.zh[reason]}消费者组 ${member.groupId}。`,
      );
    }
    case 'group-state-changed':
      if (event.state !== 'Stable') return undefined;
      return say(
        'good',
        `The group ${event.groupId} is stable in generation ${event.generation}.`,
        `消费者组 ${event.groupId} 在第 ${event.generation} 代进入稳定状态。`,
      );
    default:
      return undefined;
  }
}

export function wordActor(event: WorldEvent): Worded {
  switch (event.type) {
    case 'stream-started':
      return say('normal', `Producer ${event.name} started a stream.`, `生产者 ${event.name} 开始持续发送。`);
    case 'stream-ended':
      return say(
        'normal',
        `Producer ${event.name} ended its stream.`,
        `生产者 ${event.name} 结束了持续发送。`,
      );
    case 'producer-crashed':
      return say('bad', `Producer ${event.name} crashed.`, `生产者 ${event.name} 崩溃了。`);
    case 'consumer-stopped':
      return say('normal', `Consumer ${event.name} stopped.`, `消费者 ${event.name} 已停止。`);
    case 'consumer-crashed': {
      const { name, plan } = event;
      const en = plan ? ` ${CRASH_MOMENTS.en[plan.point](plan.atRecord)}` : '';
      const zh = plan ? CRASH_MOMENTS.zh[plan.point](plan.atRecord) : '';
      return say('bad', `Consumer ${name} crashed${en}.`, `消费者 ${name} ${zh}崩溃了。`);
    }
    case 'actor-failed':
      return say('bad', `${event.name} gave up: ${event.message}`, `${event.name} 已放弃：${event.message}`);
    case 'sink-went-down':
      return say(
        'bad',
        `The sink of the group ${event.group} went down.`,
        `消费者组 ${event.group} 的下游存储宕机了。`,
      );
    case 'sink-came-up':
      return say(
        'good',
        `The sink of the group ${event.group} is up again.`,
        `消费者组 ${event.group} 的下游存储已恢复。`,
      );
    case 'finding-made': {
      const { verdict, subject } = event.finding;
      const partition = partitionName(event.finding);
      return say(
        'bad',
        `The ledger found records ${LEDGER_WORDS.en.verdicts[verdict]} in ${partition} (${subject.type} ${subject.name}).`,
        `账本发现 ${partition} 中有消息${LEDGER_WORDS.zh.verdicts[verdict]}（${subject.name}）。`,
      );
    }
    default:
      return undefined;
  }
}
