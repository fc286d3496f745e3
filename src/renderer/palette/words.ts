import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

export const t = translated(
  defineWords(
    {
      placeholder: 'Search screens, topics, clients, faults and commands',
      results: 'Results',
      nothing: 'Nothing matches. Try a name, or a verb such as "kill".',
      more: (count: number) => `${count} more. Keep typing to narrow them down.`,
      newTopic: 'New topic…',
      newProducer: 'New producer…',
      newConsumer: 'New consumer…',
      controller: 'Controller',
      rack: (name: string) => `Rack ${name}`,
      kinds: {
        screen: 'Screen',
        cluster: 'Cluster',
        topic: 'Topic',
        producer: 'Producer',
        consumer: 'Consumer',
        group: 'Group',
        sink: 'Sink',
        fault: 'Fault',
        view: 'View',
        preference: 'Preference',
      },
    },
    {
      placeholder: '搜索页面、主题、客户端、故障和命令',
      results: '搜索结果',
      nothing: '没有匹配项。试试名称，或“删除”这样的动作。',
      more: (count) => `还有 ${count} 项，继续输入以缩小范围。`,
      newTopic: '新建主题…',
      newProducer: '新建生产者…',
      newConsumer: '新建消费者…',
      controller: '控制器',
      rack: (name) => `机架 ${name}`,
      kinds: {
        screen: '页面',
        cluster: '集群',
        topic: '主题',
        producer: '生产者',
        consumer: '消费者',
        group: '消费者组',
        sink: '下游存储',
        fault: '故障',
        view: '视图',
        preference: '偏好',
      },
    },
  ),
);
