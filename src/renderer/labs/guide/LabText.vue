<script setup lang="ts">
import { h, type VNode } from 'vue';
import type { Block, Inline, RichText } from '../../../shared/labs/rich-text.ts';
import { language } from '../../language.ts';

const { text } = defineProps<{ text: RichText }>();

const TAGS = { text: 'span', code: 'code', value: 'b', strong: 'strong', emphasis: 'em' };

/** Only the tags named here are ever made, and a lab's strings are only ever their text. */
const inline = (part: Inline): VNode =>
  h(TAGS[part.type], 'text' in part ? part.text : part.children.map(inline));
const row = (cells: Inline[][], index: number): VNode =>
  h(
    'tr',
    cells.map((cell) => h(index === 0 ? 'th' : 'td', cell.map(inline))),
  );

function block(part: Block): VNode {
  switch (part.type) {
    case 'paragraph':
      return h('p', part.children.map(inline));
    case 'code':
      return h('pre', part.text);
    case 'quote':
      return h('blockquote', part.children.map(block));
    case 'list':
      return h(
        part.isOrdered ? 'ol' : 'ul',
        part.items.map((item) => h('li', item.map(block))),
      );
    case 'table':
      return h('table', part.rows.map(row));
  }
}

const Blocks = (): VNode[] => text[language.value].map(block);
</script>

<template>
  <div class="text"><Blocks /></div>
</template>

<style scoped>
.text {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  line-height: 20px;
  overflow-wrap: anywhere;
}
.text :deep(b) {
  font-weight: 600;
  font-variant-numeric: tabular-nums;
}
.text :deep(code),
.text :deep(pre) {
  padding: 1px 4px;
  border-radius: var(--radius-small);
  background: var(--pressed);
}
/* A flag must not break after its dashes. */
.text :deep(code) {
  display: inline-block;
  max-width: 100%;
  line-height: 16px;
}
.text :deep(pre) {
  padding: 6px 8px;
  white-space: pre-wrap;
}
.text :deep(blockquote) {
  padding-left: 10px;
  border-left: 2px solid var(--line-strong);
  color: var(--text-soft);
}
.text :deep(:is(ul, ol)) {
  padding-left: 20px;
  list-style: revert;
}
.text :deep(table) {
  border-spacing: 0;
  font-size: var(--size-small);
}
.text :deep(:is(th, td)) {
  padding: 3px 8px 3px 0;
  border-bottom: 1px solid var(--line);
  text-align: left;
  vertical-align: top;
  overflow-wrap: break-word;
}
</style>
