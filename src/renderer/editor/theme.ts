import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

/** The colours are the app's variables, so one theme serves light and dark. */
export const theme = [
  EditorView.theme({
    '&': { height: '100%', fontSize: 'var(--size-small)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '19px' },
    '.cm-content': { padding: '8px 0' },
    '.cm-cursor': { borderLeftColor: 'var(--text)' },
    '.cm-gutters': { border: 'none', background: 'none', color: 'var(--text-faint)' },
    '.cm-activeLine, .cm-activeLineGutter': { background: 'none' },
    '&.cm-focused .cm-activeLine': { background: 'var(--hover)' },
    '.cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': {
      background: 'color-mix(in srgb, var(--accent) 25%, transparent)',
    },
    '.cm-tooltip, .cm-panels': {
      border: '1px solid var(--line)',
      background: 'var(--raised)',
      color: 'var(--text)',
    },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent-fill)' },
    '.cm-line.failed': { background: 'color-mix(in srgb, var(--bad) 10%, transparent)' },
    '.failure': {
      padding: '2px 8px 4px',
      borderLeft: '2px solid var(--bad)',
      background: 'color-mix(in srgb, var(--bad) 10%, transparent)',
      color: 'var(--bad)',
      fontFamily: 'var(--font)',
      whiteSpace: 'normal',
    },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: 'var(--accent)' },
      { tag: tags.string, color: 'var(--good)' },
      { tag: [tags.number, tags.bool, tags.null], color: 'var(--warn)' },
      { tag: tags.typeName, color: 'var(--cold)' },
      { tag: tags.comment, color: 'var(--text-faint)' },
    ]),
  ),
];
