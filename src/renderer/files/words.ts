import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

export const t = translated(
  defineWords(
    {
      choose: 'Choose a file, or drop it here',
      progress: 'Progress',
      stop: 'Stop',
      stopped: 'Stopped.',
      unreadable: (name: string) => `${name} could not be read.`,
      drop: 'Drop a snapshot or a file of records to import it',
    },
    {
      choose: '选择文件，或将文件拖到这里',
      progress: '进度',
      stop: '停止',
      stopped: '已停止。',
      unreadable: (name) => `无法读取 ${name}。`,
      drop: '松开即可导入快照或消息文件',
    },
  ),
);
