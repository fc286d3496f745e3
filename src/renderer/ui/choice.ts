export interface Choice<Value> {
  readonly value: Value;
  readonly label: string;
  /** What choosing it means, in a sentence. */
  readonly hint?: string;
}

export function choicesOf<Value extends string | number>(values: readonly Value[]): Choice<Value>[] {
  return values.map((value) => ({ value, label: String(value) }));
}

/** In the order of a table of words, which gives each value its label, or its label and its hint. */
export function choicesIn<Value extends string>(
  table: Record<Value, string | readonly [label: string, hint: string]>,
): Choice<Value>[] {
  return (Object.keys(table) as Value[]).map((value) => {
    const words = table[value];
    return typeof words === 'string' ? { value, label: words } : { value, label: words[0], hint: words[1] };
  });
}
