export const CLUSTER_REFUSALS = {
  'This folder holds no cluster.': '此文件夹中没有集群。',
  'There is no rack "{}".': '没有名为“{0}”的机架。',
  'Broker {} is not running.': 'Broker {0} 没有运行。',
  'A link joins two different ends.': '链路的两端不能相同。',
  "A link's end needs a name.": '请指定链路的一端。',
  'Clients talk only to brokers, so one end of a link must be a broker.':
    '客户端只与 Broker 通信，所以链路必须有一端是 Broker。',
  'There is no request "{}". Choose from {}.': '没有“{0}”这种请求。可选：{1}。',
  'There is no request "{}" to node {}. Choose from {}.': '节点 {1} 不处理“{0}”请求。可选：{2}。',
  "{} is not one of Kafka's error codes.": '{0} 不是 Kafka 的错误码。',
  'There is no fault {}.': '没有编号为 {0} 的故障。',
  'Broker {} cannot read its folder: {}': 'Broker {0} 无法读取它的文件夹：{*1}',
  'Broker {} is not running, so it cannot be frozen.': 'Broker {0} 没有运行，无法冻结。',
  "The controller's disk stands for a whole quorum's, and cannot be wiped.":
    '控制器的磁盘代表整个仲裁组的磁盘，不能清空。',
  'The controller is not running, so it cannot be frozen.': '控制器没有运行，无法冻结。',
  "No running broker can take broker {}'s replicas of {}. Add a broker, or lower the topic's replication factor.":
    '没有运行中的 Broker 能接管 Broker {0} 上 {1} 的副本。请添加 Broker，或降低该主题的副本数。',
  "{} has no leader to copy broker {}'s replica from. Start a broker that can lead it, or delete the topic.":
    '{0} 没有 Leader，无法迁走 Broker {1} 上的副本。请启动一个能担任 Leader 的 Broker，或删除该主题。',
  'There is no broker {}. The brokers are {}.': '没有 Broker {0}。现有的 Broker 是 {1}。',
  'A cluster has at most {} brokers.': '一个集群最多有 {0} 个 Broker。',
  'Broker {} is still being removed. Try again when it has gone.':
    'Broker {0} 仍在移除中，请等它完成后再试。',
  'A cluster needs a broker, so the last one cannot be removed.':
    '集群至少需要一个 Broker，不能移除最后一个。',
  'Broker {} still holds replicas, which go on moving. Remove it again later.':
    'Broker {0} 上仍有副本在迁移，请稍后再移除。',
  'The folder broker-{} holds logs of another cluster. Move it away first.':
    '文件夹 broker-{0} 中是另一个集群的日志，请先把它移走。',
  'No controller is active, and only a controller can remove a broker.':
    '当前没有活动的控制器，而只有控制器才能移除 Broker。',
  "The cluster's metadata cannot be saved. Is the disk full?": '无法保存集群的元数据。磁盘是否已满？',
  'Broker {} has no damaged replica of {}-{}.': 'Broker {0} 上没有 {1}-{2} 的损坏副本。',
  '{}-{} has no other leader to copy from, so its files were left as they are.':
    '{0}-{1} 没有其他 Leader 可供复制，因此它的文件保持原样。',
  'The cluster runs in real time while an outside client is connected.':
    '有外部客户端连接时，集群只能按真实时间运行。',
  'Only a simulated cluster can run faster than real time.': '只有模拟集群才能快于真实时间运行。',
  'Message {} is not in flight.': '报文 {0} 已不在传输途中。',
  'There is no client "{}". Choose a node\'s id, or from {}.':
    '没有客户端“{0}”。请填写节点 ID，或从以下选择：{1}。',
  "A rack's name has at most {} characters.": '机架名称最多 {0} 个字符。',
  'A rack needs a name.': '请填写机架名称。',
  'A cluster needs a broker.': '集群至少需要一个 Broker。',
  '{} must be a whole number of at least {}.': '{*0}必须是不小于 {1} 的整数。',
  '{} must be a whole number from {} to {}.': '{*0}必须是 {1} 到 {2} 之间的整数。',
  'The first port': '起始端口',
  'The count of ports': '端口数',
  'The count of requests': '请求数',
  "A node's id": '节点编号',
  "A fault's id": '故障编号',
  'A delay in milliseconds': '延迟的毫秒数',
  'A partition': '分区号',
};
