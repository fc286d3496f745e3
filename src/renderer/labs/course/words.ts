import { defineWords } from '../../../shared/words.ts';
import { translated } from '../../language.ts';
import { formatBytes, plural } from '../../ui/format.ts';

export const t = translated(
  defineWords(
    {
      search: 'Search the labs',
      noMatch: 'No lab matches',
      noMatchHint: 'Try one word, or the name of a setting, such as acks.',
      completedOf: (done: number, all: number) => `${done} of ${plural(all, 'lab')} completed`,
      states: { completed: 'Completed', begun: 'Begun', open: 'Open now', new: 'Not begun' },
      startHere: 'Start here',
      upNext: 'Up next',
      start: 'Start',
      continue: 'Continue',
      opening: 'Opening…',
      imported: 'Imported',
      remove: (title: string) => `Remove ${title}`,
      removal: {
        title: 'Remove this lab?',
        description: 'It leaves the list. Your progress in it, and the file that it came from, stay.',
        submitLabel: 'Remove',
      },

      openFile: 'Open a lab file…',
      drop: 'Drop a lab file, or a progress report',
      checking: (file: string) => `Checking ${file}…`,
      refused: (file: string) => `${file} could not be opened.`,
      tooLarge: (bytes: number) => `It is larger than ${formatBytes(bytes)}.`,
      added: (title: string) => `“${title}” is now in the list.`,
      merged: (file: string) => `The progress in ${file} was added to yours.`,
      open: 'Open',

      progress: 'Progress',
      nameTitle: 'Your name',
      name: 'Name',
      nameMeaning: 'It heads your progress report, and stays on this machine.',
      setName: 'Set your name…',
      save: 'Save',
      exportReport: 'Export a report',
      exportMeaning: 'One page, to hand in or to take to another machine.',
      importReport: 'Import a report…',
      reset: 'Reset progress…',
      resetting: {
        title: 'Reset your progress?',
        description:
          'Your name, answers and fixes in every lab will be gone. Export a report first to keep them.',
        submitLabel: 'Reset',
      },

      freePlayMeaning:
        'An empty simulated cluster, with a clock that you can wind back. What you do can be saved as a lab.',
    },
    {
      search: '搜索实验',
      noMatch: '没有匹配的实验',
      noMatchHint: '试试只输入一个词，或某个配置项的名称，例如 acks。',
      completedOf: (done, all) => `共 ${all} 个实验，已完成 ${done} 个`,
      states: { completed: '已完成', begun: '已开始', open: '进行中', new: '未开始' },
      startHere: '从这里开始',
      upNext: '接下来',
      start: '开始',
      continue: '继续',
      opening: '正在打开…',
      imported: '已导入',
      remove: (title) => `移除 ${title}`,
      removal: {
        title: '移除这个实验？',
        description: '它会从列表中消失。你的学习进度和原始文件都会保留。',
        submitLabel: '移除',
      },

      openFile: '打开实验文件…',
      drop: '把实验文件或进度报告拖到这里',
      checking: (file) => `正在检查 ${file}…`,
      refused: (file) => `无法打开 ${file}。`,
      tooLarge: (bytes) => `文件超过了 ${formatBytes(bytes)}。`,
      added: (title) => `“${title}”已加入列表。`,
      merged: (file) => `${file} 中的进度已并入你的进度。`,
      open: '打开',

      progress: '学习进度',
      nameTitle: '你的姓名',
      name: '姓名',
      nameMeaning: '它会写在进度报告的开头，只保存在本机。',
      setName: '填写姓名…',
      save: '保存',
      exportReport: '导出报告',
      exportMeaning: '一个网页，可以上交，也可以带到另一台机器。',
      importReport: '导入报告…',
      reset: '重置进度…',
      resetting: {
        title: '重置学习进度？',
        description: '你的姓名，以及所有实验中的答案和修复记录都会消失。如需保留，请先导出报告。',
        submitLabel: '重置',
      },

      freePlayMeaning: '一个空的模拟集群，时间可以倒回。你的操作可以保存为实验。',
    },
  ),
);
