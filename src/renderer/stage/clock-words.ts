import { plural } from '../../shared/format.ts';
import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

export const t = translated(
  defineWords(
    {
      clock: 'Clock',
      pause: 'Pause',
      resume: 'Resume',
      pauseHint: 'Pause or resume the cluster (Space)',
      step: 'Step',
      stepHint: 'Run on to the next message or event (.)',
      speed: 'Speed',
      time: "The cluster's time",
      held: 'Real time: an outside client is connected',
      heldHint: 'Its timeouts follow its own clock, so the cluster can neither pause nor slow down.',
      waiting: (count: number) => `${plural(count, 'command waits', 'commands wait')} for the clock`,
      waitingHint: 'Step or resume to let it finish.',
    },
    {
      clock: '时钟',
      pause: '暂停',
      resume: '继续',
      pauseHint: '暂停或继续运行集群（空格键）',
      step: '单步',
      stepHint: '运行到下一条报文或下一个事件（.）',
      speed: '速度',
      time: '集群时间',
      held: '实时运行：有外部客户端连接',
      heldHint: '外部客户端按自己的时钟判断超时，因此集群不能暂停或减速。',
      waiting: (count) => `${count} 个命令在等待时钟`,
      waitingHint: '单步或继续运行即可让它完成。',
    },
  ),
);
