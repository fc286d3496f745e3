import type { RebalanceTrigger } from '../events/coordinator.ts';
import { defineWords, type Language } from '../words.ts';

const TRIGGER_WORDS = defineWords<Record<RebalanceTrigger['kind'], (who: string) => string>>(
  {
    joined: (who) => `${who} joined`,
    'came-back': (who) => `${who} came back`,
    rejoined: (who) => `${who} asked to rejoin`,
    left: (who) => `${who} left`,
    'session-timeout': (who) => `${who} missed its session timeout`,
    'rebalance-timeout': (who) => `${who} missed the rebalance timeout`,
    replaced: (who) => `${who} was replaced`,
    'subscription-changed': (who) => `${who} changed its subscription`,
    'topics-changed': () => 'The subscribed topics or their partitions changed',
    'too-large': () => 'The group is larger than group.max.size',
    'not-stored': () => 'The assignment could not be stored',
    downgraded: () => 'Only classic members are left',
  },
  {
    joined: (who) => `${who} 加入`,
    'came-back': (who) => `${who} 重新上线`,
    rejoined: (who) => `${who} 请求重新加入`,
    left: (who) => `${who} 离开`,
    'session-timeout': (who) => `${who} 会话超时`,
    'rebalance-timeout': (who) => `${who} 再平衡超时`,
    replaced: (who) => `${who} 被替换`,
    'subscription-changed': (who) => `${who} 更改了订阅`,
    'topics-changed': () => '订阅的主题或其分区发生变化',
    'too-large': () => '成员数超过 group.max.size',
    'not-stored': () => '分配结果无法保存',
    downgraded: () => '只剩下 classic 协议的成员',
  },
);

export function wordTrigger(language: Language, { kind, members = [] }: RebalanceTrigger): string {
  return TRIGGER_WORDS[language][kind](members.join(language === 'zh' ? '、' : ', '));
}
