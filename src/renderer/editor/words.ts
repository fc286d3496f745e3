import { EditorState, type Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { Bilingual } from '../../shared/words.ts';
import { language } from '../language.ts';

/** CodeMirror's own phrases, which it looks up by their English. */
const PHRASES: Bilingual<Record<string, string>> = {
  en: {},
  zh: {
    Completions: '补全',
    Find: '查找',
    Replace: '替换',
    next: '下一个',
    previous: '上一个',
    all: '全部',
    'match case': '区分大小写',
    regexp: '正则表达式',
    'by word': '全字匹配',
    replace: '替换',
    'replace all': '全部替换',
    close: '关闭',
    'Go to line': '跳转到行',
    go: '跳转',
    'Fold line': '折叠',
    'Unfold line': '展开',
    'folded code': '已折叠的代码',
    unfold: '展开',
  },
};

export function wordingOf(label: string): Extension {
  return [
    EditorState.phrases.of(PHRASES[language.value]),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ];
}
