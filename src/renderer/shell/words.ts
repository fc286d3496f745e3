import { ACTION_LABELS } from '../../shared/app-actions.ts';
import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';
import { formatCount, plural } from '../ui/format.ts';

export const actionLabels = translated(ACTION_LABELS);

export const t = translated(
  defineWords(
    {
      skip: 'Skip to the screen',
      screens: 'Screens',
      search: 'Search',
      preferences: 'Theme and language',
      bootstrap: 'Bootstrap servers',
      copyBootstrap: 'Copy the bootstrap address',
      connect: 'Connect',
      found: (count: number) => `${plural(count, 'record')} with a finding`,

      clockWaits: 'The clock waits for your prediction.',
      dock: 'Dock',
      timeline: 'Timeline',
      terminal: 'Terminal',
      resizeDock: 'Height of the dock',
      collapseDock: 'Collapse the dock',
      expandDock: 'Expand the dock',

      lab: (name: string) => `Lab: ${name}`,
      freePlay: 'Free play',
      labMeaning: 'A simulated cluster on a virtual clock. Your own clusters are not touched.',
      challengeMeaning: 'A temporary cluster in real time. Your own clusters are not touched.',
      guide: 'Guide',

      pause: 'Pause or resume the clock',
      step: 'Step the paused clock',
      space: 'Space',
      closeDialog: 'Close a dialog or a menu',
    },
    {
      skip: '跳到主要内容',
      screens: '页面',
      search: '搜索',
      preferences: '外观和语言',
      bootstrap: 'Bootstrap 地址',
      copyBootstrap: '复制 Bootstrap 地址',
      connect: '连接',
      found: (count) => `${formatCount(count)} 条消息有发现`,

      dock: '底栏',
      clockWaits: '时钟正在等待你的预测。',
      timeline: '时间线',
      terminal: '终端',
      resizeDock: '底栏高度',
      collapseDock: '收起底栏',
      expandDock: '展开底栏',

      lab: (name) => `实验：${name}`,
      freePlay: '自由演练',
      labMeaning: '这是运行在虚拟时钟上的模拟集群，不会影响你自己的集群。',
      challengeMeaning: '这是实时运行的临时集群，不会影响你自己的集群。',
      guide: '实验指南',

      pause: '暂停或恢复时钟',
      step: '暂停时单步执行',
      space: '空格',
      closeDialog: '关闭对话框或菜单',
    },
  ),
);
