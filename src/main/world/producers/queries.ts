import type { ProducerResults } from '../../../shared/api/producers.ts';
import type { Queries } from '../query.ts';
import { previewPartitioner } from './preview.ts';

export const PRODUCER_QUERIES: Queries<keyof ProducerResults> = {
  previewPartitioner,
};
