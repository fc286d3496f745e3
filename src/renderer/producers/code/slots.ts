import {
  INTERCEPTOR_TEMPLATES,
  PARTITIONER_TEMPLATES,
  SERIALIZER_TEMPLATES,
  type CodeTemplate,
} from '../../../shared/actors/code-templates.ts';
import type { CodeSlot, FunctionKindName, ProducerSpec } from '../../../shared/actors/producer.ts';

const TEMPLATES: Record<FunctionKindName, Record<string, CodeTemplate>> = {
  interceptor: INTERCEPTOR_TEMPLATES,
  serializer: SERIALIZER_TEMPLATES,
  partitioner: PARTITIONER_TEMPLATES,
};

export function kindOf(slot: CodeSlot): FunctionKindName {
  if (typeof slot === 'number') return 'interceptor';
  return slot === 'partitioner' ? slot : 'serializer';
}

export function templatesFor(slot: CodeSlot): CodeTemplate[] {
  return Object.values(TEMPLATES[kindOf(slot)]);
}

export function codeAt(spec: ProducerSpec, slot: CodeSlot): string | null {
  return typeof slot === 'number' ? (spec.interceptors[slot] ?? null) : spec[slot];
}

/** Null takes the code out. */
export function withCode(spec: ProducerSpec, slot: CodeSlot, code: string | null): ProducerSpec {
  if (typeof slot === 'string') return { ...spec, [slot]: code };
  return { ...spec, interceptors: spec.interceptors.toSpliced(slot, 1, ...(code === null ? [] : [code])) };
}
