import type { ConsumerSpec } from '../../shared/actors/consumer.ts';
import type { Choice } from '../ui/choice.ts';

export const COMMITS: Choice<ConsumerSpec['commit']>[] = [
  { value: 'auto', label: 'Auto', hint: 'Commits what poll has handed over, processed or not.' },
  {
    value: 'before-work',
    label: 'Before work',
    hint: 'For at most once: a crash skips what is committed and not done.',
  },
  {
    value: 'after-work',
    label: 'After work',
    hint: 'For at least once: a crash repeats what is done and not committed.',
  },
];

export const SHAPES: Choice<ConsumerSpec['shape']>[] = [
  { value: 'plain-loop', label: 'Plain loop', hint: 'Finishes a batch before it polls again.' },
  { value: 'worker-queue', label: 'Worker queue', hint: 'Hands a batch to a worker, and polls on.' },
];
