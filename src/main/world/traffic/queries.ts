import type { StageResults } from '../../../shared/api/stage.ts';
import { SERVED_APIS } from '../../cluster/requests/index.ts';
import type { Queries } from '../query.ts';
import { topicNames } from './topic-names.ts';

export const STAGE_QUERIES: Queries<keyof StageResults> = {
  *listEvents({ timeline }, { afterId, limit }) {
    return timeline.after(afterId, limit);
  },
  *describeMessage({ traffic, cluster }, { messageId }) {
    return traffic.describe(messageId, topicNames(cluster.status().topics));
  },
  *listRequestNames() {
    return SERVED_APIS.map(({ name }) => name);
  },
};
