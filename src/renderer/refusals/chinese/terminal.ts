export const TERMINAL_REFUSALS = {
  'The quote {} is never closed.': '引号 {0} 没有闭合。',
  '{} needs a shell, and this terminal runs none. Type or paste input into the running tool, and fill in any <placeholder>.':
    '{0} 需要 shell，而这个终端不运行 shell。请把输入直接键入或粘贴给正在运行的工具，并替换掉所有 <占位符>。',
  'A pipe needs a shell. Here only echo can be piped into a tool.':
    '管道需要 shell。这里只支持把 echo 的内容通过管道传给工具。',
  'Paste at most {} commands at once.': '一次最多粘贴 {0} 条命令。',
  '{} is not needed: the cluster runs already. Start and stop brokers on its stage.':
    '不需要 {0}：集群已经在运行。请在舞台上启动和停止 Broker。',
  '{} is not a command here. There are: {}.': '这里没有 {0} 这个命令。可用的有：{1}。',
  '{} was not read: this terminal has no files. Give what it holds as flags.':
    '没有读取 {0}：这个终端无法访问文件。请改用命令行参数传入其内容。',
  '{} names no segment. Write it as in orders-0/00000000000000000000.log.':
    '{0} 不是日志段的名称。请写成 orders-0/00000000000000000000.log 的形式。',
  '{} has no such segment. Its first starts at offset {}, and its last at {}.':
    '{0} 没有这个日志段。它的第一个日志段从偏移量 {1} 开始，最后一个从 {2} 开始。',
  'A tool still runs in tab {}. Interrupt it, or use another tab.':
    '标签页 {0} 中还有工具在运行。请先中断它，或使用其他标签页。',
  'No tool runs in tab {}.': '标签页 {0} 中没有正在运行的工具。',
  'The tool that runs in this tab reads no input.': '此标签页中运行的工具不读取输入。',
  'The tool has yet to read earlier input.': '工具还没有读完之前的输入。',
  'The terminal has no tab {}.': '终端没有标签页 {0}。',
  'The terminal has at most {} tabs. Close one.': '终端最多有 {0} 个标签页，请先关闭一个。',
};
