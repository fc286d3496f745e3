/** What a user's function is for: how it is called, and which answers count. */
export interface FunctionKind<Context, Input, Output> {
  /** What people call the function, for code that exports nothing. */
  readonly names: readonly string[];
  /** The code must define one of `names`, where otherwise any function will do. */
  readonly isNamed?: boolean;
  /** Ends the sentence "Write a function …". */
  readonly signature: string;
  /**
   * Source of `(code, context) => (input) => answer`, which runs in the sandbox. `code.entry` is the user's
   * function, and `code[name]` the one of that name. Context and inputs cross as JSON.
   */
  readonly adapter: string;
  /** Roughly the length of an input's JSON, so that a slice of large ones fits in the sandbox's memory. */
  lengthOf(input: Input): number;
  /** The answer is JSON data or a Buffer, from code that cannot be trusted. Undefined refuses it. */
  read(answer: unknown, context: Context): Output | undefined;
  /** The sentence for a refused answer, which is described as in "an object". */
  refusal(answered: string, context: Context): string;
}
