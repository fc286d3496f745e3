import type { Exchange } from '../../../shared/actors/low-level.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import type { BrokerLink } from '../../client/network/broker-link.ts';
import { briefOf } from '../../ledger/payload.ts';
import type { Api, RequestDraftOf, ResponseOf } from '../../protocol/api.ts';
import { errorName } from '../../protocol/errors.ts';
import type { Task } from '../../runtime/task.ts';

const SHOWN_RECORDS = 10;
/** A topic may have thousands of partitions. */
const SHOWN_ITEMS = 50;

export interface Caller extends Pick<BrokerLink, 'call'> {
  /** Notes a request that is not sent yet. */
  draft<A extends Api>(api: A, request: RequestDraftOf<A>): Exchange;
}

/** Notes the requests of one step and their responses, as they were. */
export class Transcript {
  readonly exchanges: Exchange[] = [];
  #lastResponse: unknown;

  through(link: BrokerLink): Caller {
    const draft: Caller['draft'] = (api, request) => {
      const text = spell(api.completeRequest(request));
      const exchange = { api: api.name, address: link.address, request: text, response: null };
      this.exchanges.push(exchange);
      return exchange;
    };
    return { draft, call: (api, request) => this.#note(draft(api, request), link.call(api, request)) };
  }

  /** Puts these in the place of the bytes in the last response. */
  showRecords(records: readonly ConsumerRecord[]): void {
    const shown = records.slice(0, SHOWN_RECORDS).map((record) => {
      const { key, value } = briefOf(record);
      return { offset: record.offset, key: key?.data ?? null, value: value?.data ?? null };
    });
    const last = this.exchanges.at(-1);
    if (last) last.response = spell(this.#lastResponse, withRest(shown, records.length));
  }

  *#note<A extends Api>(exchange: Exchange, call: Task<ResponseOf<A>>): Task<ResponseOf<A>> {
    const response = yield* call;
    this.#lastResponse = response;
    exchange.response = spell(response);
    return response;
  }
}

function withRest(shown: readonly unknown[], count: number): readonly unknown[] {
  return count > shown.length ? [...shown, `… +${count - shown.length}`] : shown;
}

function spell(message: unknown, records: readonly unknown[] = []): string {
  const show = (key: string, value: unknown): unknown => {
    if (key === 'records') return records;
    if (key === 'errorCode' && typeof value === 'number') return `${value} ${errorName(value)}`;
    return Array.isArray(value) ? withRest(value.slice(0, SHOWN_ITEMS), value.length) : value;
  };
  // A list of broker ids reads best on one line.
  return JSON.stringify(message, show, 2).replace(/\[\n[\d\s,]+\]/g, (list) =>
    list.replace(/\n\s*/g, '').replaceAll(',', ', '),
  );
}
