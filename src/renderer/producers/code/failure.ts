import type { ProducerFailure } from '../../../shared/actors/producer.ts';
import { wordFailure } from '../../workbench/store.ts';
import { t } from './words.ts';

/** Names the code that failed, since a producer has several pieces. */
export function wordProducerFailure(failure: ProducerFailure): string {
  return failure.slot === undefined
    ? wordFailure(failure)
    : t.inSlot(t.slot(failure.slot), wordFailure(failure));
}
