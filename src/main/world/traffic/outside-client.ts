import type { OutsideClientStatus } from '../../../shared/traffic.ts';
import type { Api, RequestOf } from '../../protocol/api.ts';
import { ConsumerGroupHeartbeat } from '../../protocol/messages/consumer-group-heartbeat.ts';
import { Fetch } from '../../protocol/messages/fetch.ts';
import { Heartbeat } from '../../protocol/messages/heartbeat.ts';
import { JoinGroup } from '../../protocol/messages/join-group.ts';
import { OffsetCommit } from '../../protocol/messages/offset-commit.ts';
import { Produce } from '../../protocol/messages/produce.ts';
import type { RequestMessage } from '../../protocol/transport.ts';
import type { TopicNames } from './topic-names.ts';

const MAX_NAMES = 16;
const GROUP_APIS = new Set<Api>([JoinGroup, Heartbeat, ConsumerGroupHeartbeat, OffsetCommit]);

/** What the programs with one client id have been seen to do. */
export class OutsideClient {
  readonly #producesTo = new Set<string>();
  /** Names or ids, whichever the requests had. */
  readonly #fetchesFrom = new Set<string>();
  readonly #groups = new Set<string>();

  observe({ api, body }: RequestMessage): void {
    if (api === Produce) {
      for (const { name } of (body as RequestOf<typeof Produce>).topicData) note(this.#producesTo, name);
    } else if (api === Fetch) {
      for (const { topic, topicId } of (body as RequestOf<typeof Fetch>).topics)
        note(this.#fetchesFrom, topic || topicId);
    } else if (GROUP_APIS.has(api)) note(this.#groups, (body as { groupId: string }).groupId);
  }

  activities(names: TopicNames): Omit<OutsideClientStatus, 'clientId' | 'connected'> {
    return {
      producesTo: [...this.#producesTo],
      fetchesFrom: [...new Set(this.#fetchesFrom.values().map((topic) => names.get(topic) ?? topic))],
      groups: [...this.#groups],
    };
  }
}

function note(names: Set<string>, name: string): void {
  if (names.size < MAX_NAMES) names.add(name);
}
