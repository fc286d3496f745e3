export const TOPIC_REFUSALS = {
  'The cluster has no active controller, so nothing about it can be changed.':
    '集群没有活动的控制器，因此无法做任何更改。',
  'A replication factor of {} needs as many brokers, and there are {}.':
    '副本数为 {0} 就需要同样多的 Broker，而现在只有 {1} 个。',
  'No broker is running. Start one first.': '没有运行中的 Broker，请先启动一个。',
  'There is no topic named {}.': '没有名为 {0} 的主题。',
  'Topic {} has no partition {}: its last is {}.': '主题 {0} 没有分区 {1}，最后一个分区是 {2}。',
  'A topic has at most {} partitions.': '一个主题最多有 {0} 个分区。',
  'A topic needs a partition.': '主题至少需要一个分区。',
  'A partition needs a replica.': '分区至少需要一个副本。',
  'Name a topic.': '请指定主题。',
  "Topic '{}' already exists.": '主题 {0} 已存在。',
  "Topic '{}' does not exist.": '主题 {0} 不存在。',
  'Too many records before that time share one timestamp. Go to an offset instead.':
    '该时间之前有太多消息的时间戳相同，请改用偏移量定位。',
  'An index of {} is wrong. Its broker rebuilds it when a fetch meets it.':
    '{0} 的一个索引有误。拉取用到它时，Broker 会重建。',
  'The index of {} is cut short. Its broker rebuilds it when it starts.':
    '{0} 的索引不完整，Broker 启动时会重建。',
  '{} has a corrupt batch at byte {}.': '{0} 的第 {1} 字节处有损坏的批次。',
  '{} ends too early, at byte {}.': '{0} 在第 {1} 字节处提前结束。',
  'This replica is empty, so there is no offset to find.': '此副本为空，没有可查找的偏移量。',
  'This replica holds offsets {} to {}.': '此副本保存的偏移量是 {0} 到 {1}。',
  'Offset {} was never flushed, and the power cut took it.': '偏移量 {0} 从未刷盘，已在断电时丢失。',
  '{} cannot be read until one of its brokers is started.': '要读取 {0}，请先启动它所在的某个 Broker。',
  'Broker {} holds no replica of {}.': 'Broker {0} 上没有 {1} 的副本。',
  'A page merges at most {} partitions. Choose one of the {}.':
    '一页最多合并 {0} 个分区，请从这 {1} 个分区中选一个。',
  'Type what to search for.': '请输入要搜索的内容。',
  '{} has no record at offset {}.': '{0} 在偏移量 {1} 处没有消息。',
};
