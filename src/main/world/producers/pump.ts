import { CodeError } from '../../../shared/code-error.ts';
import type { RecordInput } from '../../../shared/records.ts';
import { hasCode } from '../../client/errors.ts';
import { until, type Signal } from '../../runtime/signal.ts';
import { sleep, type Task } from '../../runtime/task.ts';
import type { Life } from './life.ts';
import type { RecordStream } from './stream.ts';

/** Sends a stream's records through one process as they fall due, until it is over or `isOn` is false. */
export function* pump(life: Life, stream: RecordStream, isOn: () => boolean, stopped: Signal): Task {
  const { process, client } = life;
  const { commitEvery, abortEvery = Infinity } = stream.spec;
  let fatal: Error | undefined;
  let isOpen = false;
  const goesOn = (): boolean => isOn() && !fatal;
  const onSend = (): void => void stream.sent++;
  // Broken code would fail every record after this one too, and so would a spoilt transaction.
  const onOutcome = (_receipt: unknown, error: Error | undefined): void => {
    if (error instanceof CodeError || (error && client.transaction)) fatal ??= error;
  };
  function* endTransaction(size: number): Task {
    const isDoomed = fatal !== undefined || Math.ceil(stream.sent / size) % abortEvery === 0;
    isOpen = false;
    try {
      // Flushed first, so that there are aborted records in the log to see.
      if (!fatal) yield* client.flush();
      yield* isDoomed || fatal ? client.abortTransaction() : client.commitTransaction();
    } catch (error) {
      if (!fatal || hasCode(error, 'PRODUCER_FENCED')) throw error;
    }
  }

  while (goesOn() && stream.left > 0) {
    if (commitEvery && !isOpen) {
      yield* life.begin();
      isOpen = true;
    }
    const inputs = stream.due(commitEvery ? commitEvery - (stream.sent % commitEvery) : Infinity);
    yield* life.send({ inputs, isLast: inputs.length === stream.left, goesOn, onSend, onOutcome });
    const isFull = commitEvery !== undefined && inputs.length > 0 && stream.sent % commitEvery === 0;
    if (isFull) yield* endTransaction(commitEvery);
    if (goesOn() && stream.left > 0 && !(isFull && stream.waitMs <= 0))
      yield* until(process, [stopped], () => !isOn(), Math.max(1, stream.waitMs));
  }
  if (commitEvery && isOpen) yield* endTransaction(commitEvery);
  if (fatal) throw fatal;
}

/** Sends the records in order, and waits for no outcome. Broken code ends it, and is thrown. */
export function* sendList(life: Life, records: readonly RecordInput[], intervalMs: number): Task {
  let broken: CodeError | undefined;
  const onOutcome = (_receipt: unknown, error: Error | undefined): void => {
    if (error instanceof CodeError) broken ??= error;
  };
  const bursts = intervalMs === 0 ? [records] : records.map((record) => [record]);
  for (const inputs of bursts) {
    if (inputs !== bursts[0]) yield* sleep(life.process, intervalMs);
    yield* life.send({ inputs, isLast: true, goesOn: () => !broken, onOutcome });
    if (broken) throw broken;
  }
}
