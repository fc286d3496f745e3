import type { LowLevelStep } from '../../shared/actors/low-level.ts';
import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';
import { formatCount, plural } from '../ui/format.ts';

export const t = translated(
  defineWords(
    {
      steps: {
        'find-leader': 'Find the leader',
        'build-request': 'Build the request',
        fetch: 'Fetch',
        'change-leader': 'Handle a leader change',
      } satisfies Record<LowLevelStep, string>,
      meanings: {
        'find-leader': 'Any broker can say who leads the partition.',
        'build-request':
          'With no group, the application keeps its own offset. It asks the leader for the first.',
        fetch:
          'The request goes to the leader that it knows of. Stop that broker first, to see what follows.',
        'change-leader':
          'The last step failed, so it asks again who leads, and checks that the new log has what it read.',
      } satisfies Record<LowLevelStep, string>,
      partition: 'Partition',
      leader: 'Leader',
      epoch: 'Leader epoch',
      offset: 'Next offset',
      broker: (id: number) => `Broker ${id}`,
      history: 'Steps taken',
      records: (count: number) => plural(count, 'record'),
      request: (api: string) => `${api} request`,
      response: (api: string) => `${api} response`,
      to: (address: string) => `to ${address}`,
      notSent: 'Not sent yet.',
      noAnswer: 'No answer came.',
      noRequest: 'It knows of no leader, so it sent nothing.',
    },
    {
      steps: {
        'find-leader': '查找 Leader',
        'build-request': '构造请求',
        fetch: '拉取',
        'change-leader': '处理 Leader 变更',
      },
      meanings: {
        'find-leader': '任何一个 Broker 都能告诉你分区的 Leader 是谁。',
        'build-request': '没有消费者组，偏移量由应用自己记录。起始偏移量要向 Leader 查询。',
        fetch: '请求会发给它所知道的 Leader。先停掉那个 Broker，看看接下来会怎样。',
        'change-leader': '上一步失败了，所以它重新查询 Leader，并确认新的日志里有它读过的消息。',
      },
      partition: '分区',
      leader: 'Leader',
      epoch: 'Leader 纪元',
      offset: '下一个偏移量',
      broker: (id) => `Broker ${id}`,
      history: '已执行的步骤',
      records: (count) => `${formatCount(count)} 条消息`,
      request: (api) => `${api} 请求`,
      response: (api) => `${api} 响应`,
      to: (address) => `发往 ${address}`,
      notSent: '尚未发送。',
      noAnswer: '没有收到响应。',
      noRequest: '它不知道 Leader 是谁，所以没有发出请求。',
    },
  ),
);
