import type { Finding } from '../../../shared/ledger/findings.ts';
import { LEDGER_WORDS } from '../../../shared/ledger/wording.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { printable } from '../../tools/support/text.ts';

const NAMED_RANGES = 3;

export function describeFinding({
  verdict,
  count,
  topic,
  partition,
  inferred,
  subject,
  ranges,
  cause,
}: Finding): string {
  const heading = `${count} ${verdict}${inferred ? ' (inferred)' : ''} in ${partitionName({ topic, partition })}`;
  const places = ranges.slice(0, NAMED_RANGES).map(LEDGER_WORDS.en.offsets);
  if (ranges.length > NAMED_RANGES) places.push('and more');
  return `${[heading, ...places].join(', ')}, ${subject.type} ${printable(subject.name)}\n  ${printable(cause)}`;
}
