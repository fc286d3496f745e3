import { CONTROLLER_ID } from '../../../shared/cluster/spec.ts';
import type { NodeState } from '../../../shared/cluster/status.ts';
import { labelFault, nameOfEnd } from '../../../shared/faults/wording.ts';
import { capitalised } from '../../../shared/format.ts';
import type { MessageStatus } from '../../../shared/traffic.ts';
import { say, type Tone, type Worded, type WorldEvent } from './event.ts';

type Phrase = [tone: Tone, en: string, zh: string];

const NODE_STATES: Partial<Record<NodeState, Phrase>> = {
  running: ['good', 'is running', '正在运行'],
  stopped: ['normal', 'stopped', '已停止'],
  frozen: ['bad', 'froze', '被冻结'],
  killed: ['bad', 'was killed', '被强制终止'],
  'powered-off': ['bad', 'lost power', '断电'],
};

const FAULT_STAGES: Record<'fault-started' | 'fault-struck' | 'fault-ended', Phrase> = {
  'fault-started': ['bad', 'Fault in force', '故障生效'],
  'fault-struck': ['bad', 'The fault struck', '故障触发'],
  'fault-ended': ['good', 'No longer in force', '故障解除'],
};

export function wordControl(event: WorldEvent): Worded {
  switch (event.type) {
    case 'node-state-changed': {
      const phrase = NODE_STATES[event.state];
      if (!phrase) return undefined;
      const [tone, en, zh] = phrase;
      return say(
        tone,
        `${capitalised(nameOfEnd(event.nodeId))} ${en}.`,
        `${nameOfEnd(event.nodeId, 'zh')} ${zh}。`,
      );
    }
    case 'disk-wiped':
      return say(
        'bad',
        `The disk of broker ${event.nodeId} was wiped.`,
        `Broker ${event.nodeId} 的磁盘被清空。`,
      );
    case 'fault-started':
    case 'fault-struck':
    case 'fault-ended': {
      const [tone, en, zh] = FAULT_STAGES[event.type];
      return say(tone, `${en}: ${labelFault(event.fault)}.`, `${zh}：${labelFault(event.fault, 'zh')}。`);
    }
    case 'message-dropped':
      return wordDrop(event.message);
    case 'controller-changed':
      return wordController(event.nodeId, event.epoch);
    case 'broker-fenced':
      return say(
        'bad',
        `The controller fenced broker ${event.brokerId}, and no longer counts it as alive.`,
        `控制器将 Broker ${event.brokerId} 标记为 fenced，不再认为它存活。`,
      );
    case 'topic-created':
      return say('normal', `Topic ${event.topic} was created.`, `已创建主题 ${event.topic}。`);
    case 'topic-deleted':
      return say('normal', `Topic ${event.topic} was deleted.`, `已删除主题 ${event.topic}。`);
    case 'request-crashed': {
      const error = event.stack.split('\n', 2).join(' ');
      return say(
        'bad',
        `Brokerlab met an error of its own in ${event.api}: ${error}`,
        `Brokerlab 在处理 ${event.api} 时发生内部错误：${error}`,
      );
    }
    case 'save-failed':
      return say(
        'bad',
        `The sinks, the ledger or the timeline could not be saved: ${event.message}.`,
        `无法保存下游存储、账本或时间线：${event.message}。`,
      );
    default:
      return undefined;
  }
}

function wordController(nodeId: number, epoch: number): Worded {
  if (nodeId === -1) return say('bad', 'The cluster has no controller.', '集群没有控制器。');
  const node = `${nodeId === CONTROLLER_ID ? 'Node' : 'Broker'} ${nodeId}`;
  return say(
    'normal',
    `${node} is the active controller, in epoch ${epoch}.`,
    `${node.replace('Node', '节点')} 成为活动控制器，纪元为 ${epoch}。`,
  );
}

function wordDrop({ api, kind, from, to }: MessageStatus): Worded {
  return say(
    'bad',
    `The ${api} ${kind} from ${nameOfEnd(from)} to ${nameOfEnd(to)} was dropped, which breaks its connection.`,
    `${nameOfEnd(from, 'zh')} 发往 ${nameOfEnd(to, 'zh')} 的 ${api} ${kind === 'request' ? '请求' : '响应'}被丢弃，连接随之断开。`,
  );
}
