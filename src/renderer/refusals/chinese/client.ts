export const CLIENT_REFUSALS = {
  'The cluster has no live broker yet.': '集群还没有存活的 Broker。',
  'Broker {} is not among the live brokers.': 'Broker {0} 不在存活的 Broker 之列。',
  'There is no partition {}.': '没有分区 {0}。',
  '{} has no leader.': '{0} 没有 Leader。',
  '{} cannot be read. {}': '无法读取 {*0}。{*1}',
  'The broker left out what was asked for.': 'Broker 的响应中缺少所请求的内容。',
  "The broker's response left out {}.": 'Broker 的响应中缺少 {0}。',
  'The client has been closed.': '客户端已关闭。',
  'No broker could be reached at {}.': '无法连接到 {0} 上的 Broker。',
  'The broker at {} did not answer in time.': '{0} 上的 Broker 没有及时响应。',
  'The connection to {} closed before an answer came.': '收到响应之前，与 {0} 的连接就已关闭。',
  'No broker is known.': '没有已知的 Broker。',
  '{} timed out after {} ms. {}': '{*0} 在 {1} 毫秒后超时。{*2}',
  'No answer came.': '没有收到响应。',
  '{} failed with {}.': '{*0} 失败，错误码为 {1}。',
  'The broker at {} takes no version of {} that this client can send.':
    '{0} 上的 Broker 不接受此客户端能发送的任何 {1} 版本。',
};
