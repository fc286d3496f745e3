import type { ConsumerResults } from '../../../shared/api/consumers.ts';
import type { Queries } from '../query.ts';
import type { ClientContext } from '../context.ts';

export const CONSUMER_QUERIES: Queries<keyof ConsumerResults, ClientContext> = {
  *listSinkRows({ sinks }, { group, skip, limit }) {
    return sinks.find(group)?.list('rows', skip, limit) ?? [];
  },
  *listSinkWrites({ sinks }, { group, skip, limit }) {
    return sinks.find(group)?.list('writes', skip, limit) ?? [];
  },
  *listLowLevelSteps({ lowLevelSteps }, { name }) {
    return lowLevelSteps.get(name)?.toReversed() ?? [];
  },
};
