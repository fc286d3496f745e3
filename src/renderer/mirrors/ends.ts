import { OMISSION_WORDS, type Omission } from '../../shared/mirror/omissions.ts';
import type { ScopeEntry } from '../../shared/state.ts';
import { language } from '../language.ts';
import { wordRefusal } from '../refusals/translate.ts';
import { useWorkbench } from '../workbench/store.ts';
import { t } from './words.ts';

export interface Ends {
  from: string;
  to: string;
}

/** A lab runs on its own time, so nothing outside can join it. */
export const joinable = (): ScopeEntry[] =>
  useWorkbench().state.scopes.filter(({ kind }) => kind === 'cluster' || kind === 'remote');

export const scopeOf = (id: string): ScopeEntry | undefined => joinable().find((scope) => scope.id === id);

export const routeOf = ({ from, to }: Ends): string =>
  t.route(scopeOf(from)?.name ?? t.gone, scopeOf(to)?.name ?? t.gone);

/** Out of the cluster in view, and into one of the user's own if there is one. */
export function firstEnds(): Ends {
  const from = (scopeOf(useWorkbench().scope?.id ?? '') ?? joinable()[0])?.id ?? '';
  const others = joinable().filter(({ id }) => id !== from);
  return { from, to: (others.find(({ kind }) => kind === 'cluster') ?? others[0])?.id ?? '' };
}

export const wordOmission = ({ reason, subject, detail = '' }: Omission): string =>
  OMISSION_WORDS[language.value][reason](subject, reason === 'refused' ? wordRefusal(detail) : detail);
