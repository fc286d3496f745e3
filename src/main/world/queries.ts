import type { Params, Results, WorldMethod } from '../../shared/api.ts';
import { ErrorCode, isRetriable } from '../../shared/error-codes.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import { TOPIC_SETTINGS } from '../../shared/settings/topic.ts';
import { MetadataImage } from '../cluster/metadata/image.ts';
import { SettingsView } from '../cluster/metadata/settings-view.ts';
import { APIS } from '../protocol/messages/index.ts';
import type { Task } from '../runtime/task.ts';
import { browseRecords } from './operator/browse.ts';
import { listFindingRecords } from './operator/finding-records.ts';
import { previewPartitioner } from './producers/preview.ts';
import type { Stage } from './stage.ts';

export type Query = Exclude<WorldMethod, 'run'>;

/** The methods that change nothing. */
export const QUERIES: { [M in Query]: (stage: Stage, params: Params<M>) => Task<Results[M]> } = {
  browseRecords,
  previewPartitioner,
  listFindingRecords,

  *listFindings({ ledger }, { verdict }) {
    return ledger.findings().filter((finding) => !verdict || finding.verdict === verdict);
  },

  *listSinkRows({ sinks }, { group, skip, limit }) {
    return sinks.rows(group, skip, limit);
  },

  *listEvents({ timeline }, { afterId, limit }) {
    return timeline.after(afterId, limit);
  },

  *describeTopicDefaults({ cluster }) {
    const { overrides } = cluster.status();
    const view = new SettingsView(new MetadataImage(), -1, () => overrides);
    const inherited = Object.keys(TOPIC_SETTINGS).flatMap((name) =>
      view
        .topicSources({}, name)
        .slice(0, 1)
        .map(({ value }) => [name, value]),
    );
    return Object.fromEntries(inherited) as Overrides;
  },

  *listTrapChoices() {
    const errors = Object.entries(ErrorCode).filter(([, code]) => code !== ErrorCode.NONE);
    return {
      apis: APIS.map(({ name }) => name),
      errors: errors.map(([name, code]) => ({ code, name, retriable: isRetriable(code) })),
    };
  },
};
