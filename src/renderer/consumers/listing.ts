import type { ConsumerSpec, ProgramStep } from '../../shared/actors/consumer.ts';
import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';
import { commitStyleOf } from './settings.ts';

export type Line = readonly [text: string, step?: ProgramStep];

const t = translated(
  defineWords(
    {
      inPoll: '// poll commits what it gave last time',
      onTimer: '// a timer commits what poll has given',
      worker: '// in the worker thread',
    },
    {
      inPoll: '// poll 会提交上一次返回的消息',
      onTimer: '// 定时器会提交 poll 已返回的消息',
      worker: '// 在工作线程中',
    },
  ),
);

const POLL: Line = ['var records = consumer.poll(timeout);', 'poll'];
const SINK_CALLS = {
  append: 'insert(row)',
  upsert: 'upsert(row)',
  'store-offset': 'insert(row, record.offset())',
};
const HANDLERS = { retry: 'retryUntilUp(row);', crash: 'halt();', swallow: 'log.warn(e);' };

const LOW_LEVEL: Line[] = [
  ['var leader = findLeader(topic, partition);', 'find-leader'],
  ['while (running) {'],
  ['  var request = fetchRequest(offset);', 'build-request'],
  ['  try { offset = read(leader.fetch(request)); }', 'fetch'],
  ['  catch (Failure e) { leader = findNewLeader(); }', 'change-leader'],
  ['}'],
];

const indented = (lines: readonly Line[]): Line[] => lines.map(([text, step]) => [`  ${text}`, step]);
const block = (head: string, body: readonly Line[]): Line[] => [[`${head} {`], ...indented(body), ['}']];
const when = (holds: boolean, ...lines: Line[]): Line[] => (holds ? lines : []);

/** The Java that a consumer stands for. */
export function listingOf(spec: ConsumerSpec): Line[] {
  if (spec.shape === 'low-level') return LOW_LEVEL;
  const style = commitStyleOf(spec);
  if (style === 'transaction') return transactional(spec);
  const isQueued = spec.shape === 'worker-queue';
  const loop = block('while (running)', [
    ...when(style === 'auto', [t.inPoll]),
    ...when(style === 'timer', [t.onTimer]),
    POLL,
    ...when(style === 'before-work', ...commit(spec, '')),
    ...(isQueued ? when(true, ['queue.addAll(records);']) : block('for (var record : records)', work(spec))),
    ...when(style === 'after-work', ...commit(spec, isQueued ? 'finished' : '')),
  ]);
  const closes = spec.onSinkError === 'close' && (isQueued || spec.shape === 'plain-loop');
  return [
    ...when(spec.sink === 'store-offset' && !spec.output, ['onAssigned(p -> seek(p, sink.offset(p)));']),
    ...(closes
      ? when(true, ['try {'], ...indented(loop), ['} finally { consumer.close(); }', 'close'])
      : loop),
    ...when(isQueued, [t.worker], ...block('for (var record : queue)', work(spec))),
  ];
}

function commit({ commitCall }: ConsumerSpec, offsets: string): Line[] {
  if (commitCall === 'sync') return [[`consumer.commitSync(${offsets});`, 'commit']];
  if (commitCall === 'async') return [[`consumer.commitAsync(${offsets});`, 'commit']];
  return [
    [`consumer.commitAsync(${offsets && `${offsets}, `}(sent, e) -> {`, 'commit'],
    ['  if (e != null) retryLater(sent);'],
    ['});'],
  ];
}

function work({ shape, sink, onSinkError, output }: ConsumerSpec): Line[] {
  if (output)
    return [
      [`var out = ${output.transform ? 'transform' : 'copy'}(record);`, 'work'],
      [`producer.send(out)${output.transactional ? '' : '.get()'};`, 'write'],
    ];
  const handling = shape === 'swallowed-error' ? 'swallow' : onSinkError;
  const process: Line = ['var row = process(record);', 'work'];
  const write = `sink.${SINK_CALLS[sink]};`;
  if (handling === 'close') return [process, [write, 'sink-error']];
  return [process, [`try { ${write} }`, 'write'], [`catch (Down e) { ${HANDLERS[handling]} }`, 'sink-error']];
}

function transactional(spec: ConsumerSpec): Line[] {
  return [
    ['producer.initTransactions();', 'init-transactions'],
    ...block('while (running)', [
      POLL,
      ['producer.beginTransaction();'],
      ['try {'],
      ...indented([
        ...block('for (var record : records)', work(spec)),
        ['producer.sendOffsetsToTransaction(…);', 'send-offsets'],
        ['producer.commitTransaction();', 'commit-transaction'],
      ]),
      ['} catch (KafkaException e) {'],
      ['  producer.abortTransaction(); rewind();', 'abort-transaction'],
      ['}'],
    ]),
  ];
}
