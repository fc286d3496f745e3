export const SNAPSHOT_REFUSALS = {
  "A checkpoint's name has at most 64 characters.": '检查点名称最多 64 个字符。',
  'A checkpoint needs a name.': '请填写检查点名称。',
  'That checkpoint is no longer there.': '该检查点已不存在。',
  'There is a checkpoint named {} already.': '已经有名为 {0} 的检查点。',
  '{} exists and is not a snapshot. Choose another name, or replace it with --force.':
    '{0} 已存在且不是快照。请换一个名称，或用 --force 覆盖。',
  'Cannot use the snapshot {}: {}.': '无法使用快照 {0}：{*1}。',
  'The snapshot was not taken. {}': '未能生成快照。{*0}',
  'A snapshot of this cluster is being taken already.': '此集群已经在生成快照。',
  'The snapshot says nothing of broker {}.': '快照中没有 Broker {0} 的信息。',
};
