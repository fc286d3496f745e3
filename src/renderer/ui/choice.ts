export interface Choice<Value> {
  readonly value: Value;
  readonly label: string;
  /** What choosing it means, in a sentence. */
  readonly hint?: string;
}

export function choicesOf<Value extends string | number>(values: readonly Value[]): Choice<Value>[] {
  return values.map((value) => ({ value, label: String(value) }));
}
