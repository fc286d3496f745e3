import type { ConnectionOptions } from '../support/connection.ts';

export interface GroupsOptions extends ConnectionOptions {
  list?: true;
  describe?: true;
  delete?: true;
  resetOffsets?: true;
  deleteOffsets?: true;

  group?: string[];
  allGroups?: true;
  topic?: string[];
  allTopics?: true;
  timeout?: number;

  offsets?: true;
  members?: true;
  state?: string | true;
  type?: string | true;
  verbose?: true;

  dryRun?: true;
  execute?: true;
  export?: true;
  toEarliest?: true;
  toLatest?: true;
  toCurrent?: true;
  toOffset?: number;
  shiftBy?: number;
  toDatetime?: string;
  byDuration?: string;
  fromFile?: string;
}
