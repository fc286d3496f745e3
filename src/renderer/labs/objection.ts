import type { Objection } from '../../shared/labs/grade.ts';
import { language } from '../language.ts';
import { wordRefusal } from '../refusals/translate.ts';

export const wordObjection = ({ message, plain }: Objection): string =>
  plain?.[language.value] ?? wordRefusal(message);
