import type { ConsumerResults } from '../../../shared/api/consumers.ts';
import type { Queries } from '../query.ts';

export const CONSUMER_QUERIES: Queries<keyof ConsumerResults> = {
  *listSinkRows({ sinks }, { group, skip, limit }) {
    return sinks.rows(group, skip, limit);
  },
};
