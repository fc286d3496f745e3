import { CLIENT_REFUSALS } from './chinese/client.ts';
import { CLUSTER_REFUSALS } from './chinese/cluster.ts';
import { CONNECTION_REFUSALS } from './chinese/connections.ts';
import { CONSUMER_REFUSALS } from './chinese/consumers.ts';
import { LAB_REFUSALS } from './chinese/labs.ts';
import { MIRROR_REFUSALS } from './chinese/mirrors.ts';
import { OPERATIONS } from './chinese/operations.ts';
import { PRODUCER_REFUSALS } from './chinese/producers.ts';
import { RECORD_FILE_REFUSALS } from './chinese/record-files.ts';
import { SETTING_REFUSALS } from './chinese/settings.ts';
import { SNAPSHOT_REFUSALS } from './chinese/snapshots.ts';
import { TERMINAL_REFUSALS } from './chinese/terminal.ts';
import { TOPIC_REFUSALS } from './chinese/topics.ts';
import { WORKBENCH_REFUSALS } from './chinese/workbench.ts';

/**
 * Each English sentence, with `{}` for its holes, and its Chinese. There `{0}` repeats the first hole as it
 * is, and `{*0}` translates it too, for a hole that holds another sentence or a phrase of this table.
 */
export const CHINESE_REFUSALS: Readonly<Record<string, string>> = {
  ...CLIENT_REFUSALS,
  ...CLUSTER_REFUSALS,
  ...CONNECTION_REFUSALS,
  ...CONSUMER_REFUSALS,
  ...LAB_REFUSALS,
  ...MIRROR_REFUSALS,
  ...OPERATIONS,
  ...PRODUCER_REFUSALS,
  ...RECORD_FILE_REFUSALS,
  ...SETTING_REFUSALS,
  ...SNAPSHOT_REFUSALS,
  ...TERMINAL_REFUSALS,
  ...TOPIC_REFUSALS,
  ...WORKBENCH_REFUSALS,
};
