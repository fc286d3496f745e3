import type { RecordResults } from '../../../shared/api/records.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { TOPIC_SETTINGS } from '../../../shared/settings/topic.ts';
import { MetadataImage } from '../../cluster/metadata/image.ts';
import { SettingsView } from '../../cluster/metadata/settings-view.ts';
import type { Queries } from '../query.ts';
import { browseRecords } from './browse.ts';

export const RECORD_QUERIES: Queries<keyof RecordResults> = {
  browseRecords,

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
};
