export const CONSUMER_REFUSALS = {
  "Consumer {} is not running. Start it, or reset its group's offsets.":
    '消费者 {0} 没有运行。请启动它，或重置其消费者组的偏移量。',
  'Consumer {} runs by itself. Only a low-level consumer takes steps.':
    '消费者 {0} 会自行运行，只有低级消费者才能单步执行。',
  'The group {} has no sink. Give it a consumer first.': '消费者组 {0} 没有下游存储，请先为它添加消费者。',
  'The sink of the group {} is full, with {} keys. Clear it to go on.':
    '消费者组 {0} 的下游存储已满，共有 {1} 个键。请清空后再继续。',
  'There is a consumer named {} already.': '已经有名为 {0} 的消费者。',
  'Consumer {} is still waiting for an answer.': '消费者 {0} 仍在等待响应。',
  'Consumer {} has no partition to seek in.': '消费者 {0} 没有可定位的分区。',
  'Consumer {} can seek only in {}.': '消费者 {0} 只能在 {1} 中定位。',
  'A consumer needs a group.': '请指定消费者组。',
  'A consumer needs a topic.': '请至少选择一个主题。',
  'A consume-transform-produce consumer needs an output topic.': '“消费-转换-生产”型消费者需要一个输出主题。',
  'The output topic {} is also an input, so its records would go round for ever.':
    '输出主题 {0} 同时也是输入，消息会无限循环。',
  'The sink is down, and refused offset {} of {}.': '下游存储已宕机，拒绝了 {1} 的偏移量 {0}。',
  'Records are counted from 1.': '消息从 1 开始计数。',
  "Name the sink's group.": '请指定下游存储所属的消费者组。',
  'The topic has no such partition.': '该主题没有这个分区。',
  'The partition has no leader.': '该分区没有 Leader。',
  'The offsets of the group {} cannot be changed while it has members.':
    '消费者组 {0} 还有成员，不能修改它的偏移量。',
  'Group {} not found.': '找不到消费者组 {0}。',
  '{} is not assigned to this consumer.': '{0} 没有分配给此消费者。',
  'The group {} has members, so only they may commit.': '消费者组 {0} 有成员，只有成员才能提交。',
  'A subscription needs at least one topic, and each needs a name.':
    '订阅至少需要一个主题，且主题名不能为空。',
  'The consumer has neither a subscription nor assigned partitions.':
    '消费者既没有订阅主题，也没有指定分区。',
  'The consumer has been closed.': '消费者已关闭。',
  'A consumer needs a group.id to {}.': '消费者需要 group.id 才能{*0}。',
  subscribe: '订阅',
  'fetch committed offsets': '获取已提交的偏移量',
  'take part in a transaction': '参与事务',
  'The assignment': '分配结果',
  'Invalid offset {}: it must be a whole number from 0 up.': '偏移量 {0} 无效：必须是非负整数。',
  'A consumer either subscribes or assigns.': '消费者不能既订阅主题又指定分区。',
  'The batch at offset {} of {} cannot be read. {}': '无法读取 {1} 中偏移量 {0} 处的批次。{*2}',
  'The position {} is outside the log of {}, and auto.offset.reset is none.':
    '位置 {0} 超出了 {1} 的日志范围，且 auto.offset.reset 为 none。',
  "No broker described the group's topics.": '没有 Broker 返回该消费者组所订阅主题的元数据。',
  'The commit failed because the group is rebalancing. Poll, then commit again.':
    '消费者组正在再平衡，提交失败。请先 poll，再重新提交。',
  'The coordinator chose the assignor {}, which this member did not offer.':
    '协调器选择了分配器 {0}，但此成员并不支持它。',
  'The commit failed because this consumer is no longer in its group, and its partitions may have gone to another. Most often the work between two polls took longer than max.poll.interval.ms.':
    '提交失败：此消费者已不在消费者组中，它的分区可能已分给其他成员。最常见的原因是两次 poll 之间的处理时间超过了 max.poll.interval.ms。',
  '{} has no committed offset, and auto.offset.reset is none.':
    '{0} 没有已提交的偏移量，且 auto.offset.reset 为 none。',
  'The new leader of {} lacks records before the position {}, and auto.offset.reset is none.':
    '{0} 的新 Leader 缺少位置 {1} 之前的部分消息，且 auto.offset.reset 为 none。',
  'A group needs a name.': '请指定消费者组。',
  'The offset of {} cannot be shifted, since none is committed.': '{0} 没有已提交的偏移量，无法平移。',
  'Name the topic of those partitions.': '请指定这些分区所属的主题。',
  'The group {} has no offsets. Choose a topic.': '消费者组 {0} 没有偏移量，请选择一个主题。',
  'The partition {} has no leader.': '分区 {0} 没有 Leader。',
  'The group {} still has members. Stop them first; one that crashed stays until its session ends.':
    '消费者组 {0} 还有成员，请先停止它们。已崩溃的成员要到会话超时才会离开。',
};
