import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

export const t = translated(
  defineWords(
    {
      lostTitle: 'Brokerlab has stopped',
      lostMeaning: 'Your clusters are saved. Start Brokerlab again, and open the new link that it prints.',
      reconnecting: 'Reconnecting to Brokerlab…',
      restartingTitle: 'The engine stopped unexpectedly',
      restartingMeaning: 'It is starting again, and recovering your clusters from the disk.',
      restartedTitle: 'The engine was restarted',
      restartedNotes: [
        'It stopped unexpectedly. Your records are on the disk, and your clusters start again from there, on the same ports.',
        'Faults have ended, and a lab that was open has closed. Check that your producers and consumers are running.',
      ],
    },
    {
      lostTitle: 'Brokerlab 已停止',
      lostMeaning: '你的集群都已保存。请重新启动 Brokerlab，并打开它输出的新链接。',
      reconnecting: '正在重新连接 Brokerlab…',
      restartingTitle: '引擎意外停止',
      restartingMeaning: '引擎正在重新启动，并从磁盘恢复你的集群。',
      restartedTitle: '引擎已重启',
      restartedNotes: [
        '引擎曾意外停止。消息都在磁盘上，集群会从磁盘重新启动，端口不变。',
        '故障已结束，之前打开的实验已关闭。请检查生产者和消费者是否在运行。',
      ],
    },
  ),
);
