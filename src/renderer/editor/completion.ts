import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';

export interface Member {
  readonly name: string;
  /** What is typed in its place, where that is more than its name. */
  readonly call?: string;
  readonly type: string;
  readonly info: string;
}

/** The members of each object that the code is handed, by the name that templates give the object. */
export type CodeApi = Readonly<Record<string, readonly Member[]>>;

/** After a dot it offers an object's members; elsewhere, the objects. */
export function completeApi(api: () => CodeApi): (context: CompletionContext) => CompletionResult | null {
  return (context) => {
    const typed = context.matchBefore(/\w*\??\.\w*|\w+/);
    if (!typed) return null;
    const [owner = '', member] = typed.text.split(/\??\./);
    if (member === undefined)
      return { from: typed.from, options: Object.keys(api()).map((label) => ({ label, type: 'variable' })) };
    const members = new Map(Object.entries(api())).get(owner) ?? [];
    const options = members.map(({ name, call, type, info }) => ({
      label: name,
      apply: call,
      type: call ? 'method' : 'property',
      detail: type,
      info,
    }));
    return { from: typed.to - member.length, options };
  };
}
