export const RECORD_FILE_REFUSALS = {
  'Cannot import {}. {}': '无法导入 {0}。{*1}',
  'The import stopped with {} of {} records acknowledged. {}':
    '导入已停止：共 {1} 条消息，已确认 {0} 条。{*2}',
  'The partitioner failed. {}': '分区器出错。{*0}',
  '{} is not a file. An import reads it twice: to check it, and to send it.':
    '{0} 不是文件。导入需要读取两遍：先检查，再发送。',
  'The file became shorter while it was being read.': '文件在读取过程中变短了。',
  'A line has at most {} MiB.': '一行最多 {0} MiB。',
  'This is not UTF-8 text. Save the file as UTF-8, or from a spreadsheet as CSV UTF-8.':
    '这不是 UTF-8 文本。请将文件另存为 UTF-8，或在表格软件中另存为“CSV UTF-8”。',
  'This is not a whole JSON object. JSON Lines has one on each line.':
    '这不是完整的 JSON 对象。JSON Lines 要求每行一个对象。',
  'The field "value" is missing. To send each line as it is, import the file as plain lines (--format lines).':
    '缺少 value 字段。若要原样发送每一行，请将格式选为“纯文本行”。',
  'There is more than one {}.': '{0} 出现了不止一次。',
  '{} is none of key, value, headers, partition and timestamp. Rename it, or leave unknown columns out (--ignore-unknown).':
    '{0} 不是 key、value、headers、partition 或 timestamp。请改名，或勾选“忽略未知的列”。',
  'Column {} has no name. Name it, or leave unknown columns out (--ignore-unknown).':
    '第 {0} 列没有名称。请为它命名，或勾选“忽略未知的列”。',
  'No header names a column "value". Put one above the records, such as key,value.':
    '没有找到含 value 列的表头。请在消息上方加上表头，例如 key,value。',
  'The header has {} cells, and this row has {}. Put quotes around a cell that holds a separator or a line break.':
    '表头有 {0} 个单元格，这一行却有 {1} 个。含分隔符或换行的单元格请加上引号。',
  'A quoted cell does not end where it should. Write a quote inside one as two.':
    '带引号的单元格没有正确结束。单元格内的引号请连写两个。',
  'This row looks like a sum of the others. Remove it.': '这一行像是合计行，请删除。',
  'This row looks like the header again. Remove it.': '这一行像是重复的表头，请删除。',
  'The key {} is a number that a spreadsheet has rounded. Format the column as text, and enter it again.':
    '键 {0} 是被表格软件舍入过的数字。请将该列设为文本格式后重新输入。',
  'Write headers in JSON, as {"name": "text"} or as [{"key": "name", "value": "text"}].':
    '消息头请写成 JSON：{"name": "text"} 或 [{"key": "name", "value": "text"}]。',
  '{} holds half of a character.': '{0} 含有不完整的字符。',
  '{} is not base64.': '{0} 不是 base64。',
  '{} is not hex.': '{0} 不是十六进制。',
  '{} has the encoding json, but is neither a JSON string nor null.':
    '{0} 的编码是 json，但它既不是 JSON 字符串，也不是 null。',
  'The encoding {} is none of utf8, base64, hex and json.': '编码 {0} 不是 utf8、base64、hex 或 json。',
  'The record is older than retention.ms of {}, which could delete it within minutes. Raise that setting, or use new timestamps (--ignore-timestamps).':
    '这条消息早于 {0} 的 retention.ms，可能在几分钟内被删除。请调大该配置，或勾选“使用新的时间戳”。',
  'The partition {} is not a whole number.': '分区 {0} 不是整数。',
  'The timestamp {} is not one certain time. Write milliseconds since 1970 or a time with its zone, as 2025-03-01T14:30:00Z, or use new timestamps (--ignore-timestamps).':
    '时间戳 {0} 无法确定唯一的时刻。请写成自 1970 年起的毫秒数或带时区的时间（如 2025-03-01T14:30:00Z），或勾选“使用新的时间戳”。',
  'The timestamp {} is further from now than message.timestamp.after.max.ms allows. Raise that setting, or use new timestamps (--ignore-timestamps).':
    '时间戳 {0} 超出了 message.timestamp.after.max.ms 允许的范围。请调大该配置，或勾选“使用新的时间戳”。',
  'The timestamp {} is further from now than message.timestamp.before.max.ms allows. Raise that setting, or use new timestamps (--ignore-timestamps).':
    '时间戳 {0} 超出了 message.timestamp.before.max.ms 允许的范围。请调大该配置，或勾选“使用新的时间戳”。',
  '{} has no partition {}. Add partitions, or let a partitioner place the records (--partitioner murmur2).':
    '{0} 没有分区 {1}。请增加分区，或选择一个分区器来分配消息。',
  'The record has no key, and {} is compacted.': '这条消息没有键，而 {0} 是压实主题。',
  'The record takes {} bytes, and max.message.bytes is {}.':
    '这条消息占 {0} 字节，而 max.message.bytes 为 {1}。',
  "{} is Kafka's own topic, and takes no imports.": '{0} 是 Kafka 的内部主题，不能导入。',
  'The clock is paused. Resume it to import.': '时钟已暂停。请先恢复，再导入。',
};
