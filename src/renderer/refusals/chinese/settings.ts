export const SETTING_REFUSALS = {
  'conflict topic config setting min.compaction.lag.ms ({}) > max.compaction.lag.ms ({})':
    '主题配置冲突：min.compaction.lag.ms（{0}）大于 max.compaction.lag.ms（{1}）。',
  'Tiered Storage functionality is disabled in the broker. Topic cannot be configured with remote log storage.':
    'Broker 未启用分层存储，不能为主题配置远程日志存储。',
  'Invalid entry {} in bootstrap.servers: it must be host:port.':
    'bootstrap.servers 中的 {0} 无效，格式应为 host:port。',
  'bootstrap.servers must name at least one host:port.': 'bootstrap.servers 至少需要一个 host:port。',
  'Invalid value {} for configuration auto.offset.reset: it must be earliest, latest, none or by_duration:PnDTnHnMn.nS':
    'auto.offset.reset 的值 {0} 无效：只能是 earliest、latest、none 或 by_duration:PnDTnHnMn.nS。',
  '{} cannot be set when group.protocol={}.': 'group.protocol={1} 时不能设置 {0}。',
  'partition.assignment.strategy must name at least one assignor.':
    'partition.assignment.strategy 至少需要一个分配器。',
  'enable.auto.commit cannot be true without a group.id.':
    '没有 group.id 时，enable.auto.commit 不能为 true。',
  'heartbeat.interval.ms must be lower than session.timeout.ms.':
    'heartbeat.interval.ms 必须小于 session.timeout.ms。',
  'Invalid value {} for configuration {}: {}': '{1} 的值 {0} 无效：{*2}',
  'String must be one of: {}': '只能是 {0} 之一。',
  'Expected value to be either true or false': '只能是 true 或 false。',
  'Not a number of type {}': '不是 {0} 类型的数字。',
  'Value must be at least {}': '不能小于 {0}。',
  'Value must be no more than {}': '不能大于 {0}。',
  'Unknown {} config name: {}': '未知的 {0} 配置项：{1}',
  'Cannot set a transactional.id without also enabling idempotence.':
    '设置 transactional.id 时必须同时启用幂等。',
  'delivery.timeout.ms must be at least linger.ms + request.timeout.ms.':
    'delivery.timeout.ms 不能小于 linger.ms + request.timeout.ms。',
  'The idempotent producer needs {}. Or set enable.idempotence=false.':
    '幂等生产者要求 {*0}，否则请设置 enable.idempotence=false。',
  'retries above 0': 'retries 大于 0',
  'max.in.flight.requests.per.connection of at most {}': 'max.in.flight.requests.per.connection 不超过 {0}',
  '{} cannot be set here: {}.': '这里不能设置 {0}：{*1}。',
  'it always talks to this cluster': '它始终连接本集群',
  'its name is its id': '它的名称就是它的 ID',
  'choose its group': '请直接选择消费者组',
  'choose its commit mode': '请直接选择提交方式',
};
