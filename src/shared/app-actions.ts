import type { Preferences } from './preferences.ts';
import { defineWords, type Language } from './words.ts';

/** What the app as a whole can be asked to do, by the palette, a shortcut or a native menu. */
export const ACTION_LABELS = defineWords(
  {
    'go.stage': 'Stage',
    'go.topics': 'Topics',
    'go.producers': 'Producers',
    'go.consumers': 'Consumers',
    'go.ledger': 'Ledger',
    'go.metadata': 'Metadata',
    'go.mirrors': 'Mirrors',
    'go.labs': 'Labs',
    'cluster.new': 'New cluster…',
    'cluster.add': 'Connect to a real cluster…',
    'cluster.unlock': 'Unlock the connection…',
    'cluster.lock': 'Lock the connection',
    'cluster.disconnect': 'Disconnect',
    'cluster.edit': 'Edit the connection…',
    'cluster.forget': 'Forget the connection…',
    'cluster.start': 'Start the cluster',
    'cluster.stop': 'Stop the cluster',
    'cluster.rename': 'Rename the cluster…',
    'cluster.delete': 'Delete the cluster…',
    'file.export': 'Export a snapshot…',
    'file.import': 'Import a snapshot…',
    'file.checkpoints': 'Checkpoints…',
    'file.compare': 'Compare snapshots…',
    'file.report': 'Export a report',
    connect: 'Connect a client…',
    palette: 'Command palette',
    sidebar: 'Show or hide the sidebar',
    'dock.timeline': 'Show or hide the timeline',
    'dock.terminal': 'Show or hide the terminal',
    shortcuts: 'Keyboard shortcuts',
    'theme.system': 'System theme',
    'theme.light': 'Light theme',
    'theme.dark': 'Dark theme',
    'language.system': 'System language',
    'language.en': 'English',
    'language.zh': '简体中文',
  },
  {
    'go.stage': '舞台',
    'go.topics': '主题',
    'go.producers': '生产者',
    'go.consumers': '消费者',
    'go.ledger': '账本',
    'go.metadata': '元数据',
    'go.mirrors': '镜像',
    'go.labs': '实验',
    'cluster.new': '新建集群…',
    'cluster.add': '连接真实集群…',
    'cluster.unlock': '解锁连接…',
    'cluster.lock': '锁定连接',
    'cluster.disconnect': '断开连接',
    'cluster.edit': '编辑连接…',
    'cluster.forget': '移除连接…',
    'cluster.start': '启动集群',
    'cluster.stop': '停止集群',
    'cluster.rename': '重命名集群…',
    'cluster.delete': '删除集群…',
    'file.export': '导出快照…',
    'file.import': '导入快照…',
    'file.checkpoints': '检查点…',
    'file.compare': '比较快照…',
    'file.report': '导出报告',
    connect: '连接客户端…',
    palette: '命令面板',
    sidebar: '展开或收起侧栏',
    'dock.timeline': '显示或隐藏时间线',
    'dock.terminal': '显示或隐藏终端',
    shortcuts: '键盘快捷键',
    'theme.system': '跟随系统外观',
    'theme.light': '浅色外观',
    'theme.dark': '深色外观',
    'language.system': '跟随系统语言',
    'language.en': 'English',
    'language.zh': '简体中文',
  },
);

export type ActionId = keyof typeof ACTION_LABELS.en;
export const ACTION_IDS = Object.keys(ACTION_LABELS.en) as ActionId[];

/** The actions whose ids begin alike, such as the screens. */
export function actionsOf(family: 'go' | 'cluster' | 'file' | 'dock' | 'theme' | 'language'): ActionId[] {
  return ACTION_IDS.filter((id) => id.startsWith(`${family}.`));
}

/** Spelled as Electron's accelerators. None is one that a browser keeps for itself. */
export const SHORTCUTS: Partial<Record<ActionId, string>> = {
  palette: 'CmdOrCtrl+K',
  ...Object.fromEntries(actionsOf('go').map((id, index) => [id, `CmdOrCtrl+${index + 1}`])),
  sidebar: 'CmdOrCtrl+B',
  'dock.timeline': 'CmdOrCtrl+J',
  'dock.terminal': 'Ctrl+`',
  shortcuts: 'CmdOrCtrl+/',
};

/** Whether an action stands for a preference that is chosen. Undefined if it stands for none. */
export function isChosen(id: ActionId, preferences: Preferences): boolean | undefined {
  const [family, value] = id.split('.');
  return family === 'theme' || family === 'language' ? preferences[family] === value : undefined;
}

/** What the page tells the desktop shell, for its menus. */
export interface MenuState {
  language: Language;
  preferences: Preferences;
  available: ActionId[];
}
