/** The `key:value` lines of standard input, in the groups in which they arrive. */
export async function* inputRecords() {
  let unfinished = '';
  for await (const text of process.stdin.setEncoding('utf8')) {
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop();
    const records = lines.map((line) => line.split(':')).map(([key, value]) => ({ key, value }));
    if (records.length > 0) yield records;
  }
}
