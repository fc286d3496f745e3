import type { ProducerResults } from '../../../shared/api/producers.ts';
import type { Queries } from '../query.ts';
import type { ClientContext } from '../context.ts';
import { previewPipeline, previewStream } from './preview.ts';
import { listFunctions } from './saved-functions.ts';

export const PRODUCER_QUERIES: Queries<keyof ProducerResults, ClientContext> = {
  previewPipeline,

  *previewStream(context, question) {
    return previewStream(context, question);
  },

  *describePipeline({ producers }, { name }) {
    return producers.get(name).pipeline();
  },

  *listFunctions({ writes }) {
    return listFunctions(writes.database);
  },
};
