import { CONTROLLER_ID } from '../../shared/cluster/spec.ts';
import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';
import { plural } from '../ui/format.ts';

export const t = translated(
  defineWords(
    {
      switcher: 'Clusters',
      noCluster: 'No cluster yet',
      lab: 'Lab',
      phases: { open: 'Running', opening: 'Starting', stopped: 'Stopped', failed: 'Could not start' },

      welcome: 'Welcome to Brokerlab',
      pitch:
        'Real Kafka-compatible brokers on this machine. Use them, break them, and see exactly which records were lost or duplicated, and why.',
      createTitle: 'Create a cluster',
      createPitch: 'Three brokers in three racks, or a layout of your own, for any Kafka client.',
      offline: 'Everything stays on this machine, unless you connect to a real cluster.',

      name: 'Name',
      layout: (brokers: number, racks: number) => `${plural(brokers, 'broker')} in ${plural(racks, 'rack')}`,
      rack: 'Rack',
      rackOf: (id: number) => `Rack of broker ${id}`,
      addBroker: 'Add broker',
      removeBroker: (id: number) => `Remove broker ${id}`,
      controller: 'Controller',
      apart: { label: 'Apart', hint: `Node ${CONTROLLER_ID}, as in production.` },
      combined: { label: 'On a broker', hint: 'Moves while a majority is alive.' },
      firstPort: 'First port',
      lastPort: (port: number) => `Up to ${port}. 0 picks free ports.`,
      anyPorts: 'Each broker keeps a free port.',
      create: 'Create cluster',
      usePorts: (first: number) => `Use free ports from ${first}`,

      starting: (name: string) => `Starting ${name}…`,
      stopped: (name: string) => `${name} is stopped`,
      stoppedMeaning: 'Its topics, producers and consumers are saved, and its ports are free.',
      failed: (name: string) => `${name} could not start`,
      start: 'Start',
      tryAgain: 'Try again',

      renameTitle: (name: string) => `Rename ${name}`,
      rename: 'Rename',
      deleteTitle: (name: string) => `Delete the cluster ${name}?`,
      deleteMeaning:
        'Its topics and records, its producers and consumers, and the ledger are deleted for good.',
      delete: 'Delete',
    },
    {
      switcher: '集群',
      noCluster: '还没有集群',
      lab: '实验',
      phases: { open: '运行中', opening: '启动中', stopped: '已停止', failed: '启动失败' },

      welcome: '欢迎使用 Brokerlab',
      pitch: '在本机运行真正兼容 Kafka 的 Broker。使用它们，制造故障，看清哪些消息丢失或重复，以及原因。',
      createTitle: '创建集群',
      createPitch: '三个 Broker 分布在三个机架，也可以自定布局。任何 Kafka 客户端都能连接。',
      offline: '除非连接真实集群，所有数据都只留在本机。',

      name: '名称',
      layout: (brokers, racks) => `${brokers} 个 Broker，${racks} 个机架`,
      rack: '机架',
      rackOf: (id) => `Broker ${id} 的机架`,
      addBroker: '添加 Broker',
      removeBroker: (id) => `移除 Broker ${id}`,
      controller: '控制器',
      apart: { label: '独立部署', hint: `节点 ${CONTROLLER_ID}，与生产环境一致。` },
      combined: { label: '与 Broker 混部', hint: '只要多数存活，该角色就能转移。' },
      firstPort: '起始端口',
      lastPort: (port) => `到 ${port} 为止。填 0 则自动选择。`,
      anyPorts: '每个 Broker 选一个空闲端口并一直使用。',
      create: '创建集群',
      usePorts: (first) => `改用从 ${first} 起的空闲端口`,

      starting: (name) => `正在启动 ${name}…`,
      stopped: (name) => `${name} 已停止`,
      stoppedMeaning: '它的主题、生产者和消费者都已保存，端口也已释放。',
      failed: (name) => `${name} 无法启动`,
      start: '启动',
      tryAgain: '重试',

      renameTitle: (name) => `重命名 ${name}`,
      rename: '重命名',
      deleteTitle: (name) => `删除集群 ${name}？`,
      deleteMeaning: '它的主题和消息、生产者和消费者以及账本都将被永久删除。',
      delete: '删除',
    },
  ),
);
