import type { MetadataResults } from '../../../shared/api/metadata.ts';
import type { Queries } from '../query.ts';
import { loadTerminal } from '../terminal/load.ts';

export const METADATA_QUERIES: Queries<keyof MetadataResults> = {
  *describeController({ cluster }) {
    return cluster.controllerView();
  },
  *listTerminalLines({ terminals }, { tab, afterId }) {
    return terminals.find(tab)?.scrollback.after(afterId) ?? { firstId: 1, lastId: 0, lines: [] };
  },
  *listTools() {
    return (yield* loadTerminal()).describeTools();
  },
};
