import type { ProducerResults } from '../../../shared/api/producers.ts';
import type { Queries } from '../query.ts';
import type { ClientStage } from '../stage.ts';
import { previewPipeline, previewStream } from './preview.ts';
import { listFunctions } from './saved-functions.ts';

export const PRODUCER_QUERIES: Queries<keyof ProducerResults, ClientStage> = {
  previewPipeline,

  *previewStream(stage, question) {
    return previewStream(stage, question);
  },

  *describePipeline({ producers }, { name }) {
    return producers.get(name).pipeline();
  },

  *listFunctions({ writes }) {
    return listFunctions(writes.database);
  },
};
