import { EndTxn } from '../../../protocol/messages/end-txn.ts';
import type { Broker } from '../../broker/broker.ts';
import { handler } from '../handler.ts';
import { FIRST_VERSION_WITH_FENCED, withFencingFor } from './fencing.ts';

export const endTxn = handler(EndTxn, function* ({ transactions }: Broker, request, { version }) {
  yield* withFencingFor(version >= FIRST_VERSION_WITH_FENCED, () =>
    transactions.endTransaction(request, request.committed),
  );
  return {};
});
