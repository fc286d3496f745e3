export const MIRROR_REFUSALS = {
  "The brokers' ports must lie between 1 and {}.": 'Broker 的端口必须在 1 到 {0} 之间。',
  'Choose a topic.': '请选择主题。',
  'An alias has 1 to 64 characters: ASCII letters, digits, _ and -.':
    '别名须为 1 到 64 个字符，只能包含 ASCII 字母、数字、_ 和 -。',
  '{} On the target, these topics may be incomplete: {}.': '{*0}目标集群上的这些主题可能不完整：{1}。',
  'Another copy is writing one of those topics to that cluster.':
    '另一个复制任务正在向该集群写入其中某个主题。',
  'Another mirror joins those clusters under the same names. Stop it first, or choose another alias.':
    '已有镜像以相同的名称连接这两个集群。请先停止它，或换一个别名。',
  'That mirror is no longer there.': '该镜像已不存在。',
  'The mirror has not been started.': '镜像尚未启动。',
  'The mirror is running already.': '镜像已在运行。',
  'standby takes one measure, as in standby(lost).': 'standby 只接受一个度量，例如 standby(lost)。',
  'A challenge has no standby cluster.': '挑战不能带备用集群。',
  'This lab has no standby cluster.': '本实验没有备用集群。',
  'The source has no topic {} that can be copied.': '源集群上没有可复制的主题 {0}。',
  'The copy has not moved for a minute. {}': '复制已有一分钟没有进展。{*0}',
  'Offset {} of brokerlab-mirror.internal was not written by a mirror. Delete the records up to it.':
    'brokerlab-mirror.internal 中偏移量 {0} 处的消息不是镜像写入的。请删除它及之前的消息。',
  'Fetching from {} failed with OFFSET_OUT_OF_RANGE.': '从 {0} 拉取失败：OFFSET_OUT_OF_RANGE。',
  'A batch of {} has a wrong checksum.': '{0} 的某个批次校验和有误。',
  'A batch of {} cannot be read. {}': '无法读取 {0} 的某个批次。{*1}',
  'The source and the target are the same cluster.': '源集群和目标集群是同一个集群。',
};
