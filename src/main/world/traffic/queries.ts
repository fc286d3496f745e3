import type { StageResults } from '../../../shared/api/stage.ts';
import { ErrorCode, isRetriable } from '../../../shared/error-codes.ts';
import { APIS } from '../../protocol/messages/index.ts';
import type { Queries } from '../query.ts';
import { topicNames } from './topic-names.ts';

export const STAGE_QUERIES: Queries<keyof StageResults> = {
  *listEvents({ timeline }, { afterId, limit }) {
    return timeline.after(afterId, limit);
  },
  *describeMessage({ traffic, cluster }, { messageId }) {
    return traffic.describe(messageId, topicNames(cluster.status().topics));
  },
  *listTrapChoices() {
    const errors = Object.entries(ErrorCode).filter(([, code]) => code !== ErrorCode.NONE);
    return {
      apis: APIS.map(({ name }) => name),
      errors: errors.map(([name, code]) => ({ code, name, retriable: isRetriable(code) })),
    };
  },
};
