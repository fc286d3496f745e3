import { StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, EditorView, WidgetType, type DecorationSet } from '@codemirror/view';
import type { Failure } from '../../shared/outcome.ts';
import { wordFailure } from '../workbench/store.ts';

class Message extends WidgetType {
  readonly #text: string;

  constructor(text: string) {
    super();
    this.#text = text;
  }

  override eq(other: Message): boolean {
    return other.#text === this.#text;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('div'), {
      className: 'failure',
      role: 'alert',
      textContent: this.#text,
    });
  }
}

function marksFor(failure: Failure | undefined, code: Text): DecorationSet {
  if (failure?.line === undefined) return Decoration.none;
  const { from, to } = code.line(Math.max(1, Math.min(failure.line, code.lines)));
  return Decoration.set([
    Decoration.line({ class: 'failed' }).range(from),
    Decoration.widget({ widget: new Message(wordFailure(failure)), block: true, side: 1 }).range(to),
  ]);
}

export const showFailure = StateEffect.define<Failure | undefined>();

/** Shades the line that failed, and writes the reason under it. */
export const failureMarker = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const shown = effects.findLast((effect) => effect.is(showFailure));
    return shown ? marksFor(shown.value, newDoc) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
