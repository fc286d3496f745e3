import type { BrokerSettings } from '../../../shared/settings/broker.ts';
import type { Timer } from '../../runtime/clock.ts';
import { start, type Task } from '../../runtime/task.ts';
import { Cleaning } from './cleaner.ts';
import { planCleaning } from './cleaning-plan.ts';
import type { LogContext } from './context.ts';
import { tryTask, tryWrite } from './failures.ts';
import type { Log } from './log.ts';
import { applyRetention } from './retention.ts';
import { eachInSlices } from './slices.ts';

/** What a broker does to its logs by the clock. A round that the disk refuses is made up for by the next. */
export class BackgroundWork {
  readonly #context: LogContext;
  readonly #settings: () => BrokerSettings;
  readonly #logs: () => Iterable<Log>;
  readonly #timers = new Set<Timer>();
  #stopped = false;

  constructor(context: LogContext, settings: () => BrokerSettings, logs: () => Iterable<Log>) {
    this.#context = context;
    this.#settings = settings;
    this.#logs = logs;
  }

  start(): void {
    const { checkpoints } = this.#context;
    const initialDelayMs = this.#settings()['log.initial.task.delay.ms'];
    this.#repeat('replica.high.watermark.checkpoint.interval.ms', () => this.#saveRecentChanges());
    this.#repeat('log.retention.check.interval.ms', () => this.#expire(), initialDelayMs);
    this.#repeat('log.cleaner.backoff.ms', () => this.#compact());
    this.#repeat('log.flush.offset.checkpoint.interval.ms', function* () {
      tryWrite(() => checkpoints.saveAll());
    });
    for (const log of this.#logs()) if (log.health.isUsable) log.local.flusher.catchUp();
  }

  stop(): void {
    this.#stopped = true;
    for (const timer of this.#timers) timer.cancel();
  }

  /** Each round starts a period after the end of the one before. */
  #repeat(period: keyof BrokerSettings & `${string}.ms`, round: () => Task, firstDelayMs?: number): void {
    if (this.#stopped) return;
    const timer = this.#context.process.after(firstDelayMs ?? this.#settings()[period], () => {
      this.#timers.delete(timer);
      start(round(), () => this.#repeat(period, round));
    });
    this.#timers.add(timer);
  }

  *#saveRecentChanges(): Task {
    const { checkpoints, process, unsaved } = this.#context;
    if (checkpoints.highWatermarkMoved) tryWrite(() => checkpoints.save('highWatermark'));
    if (unsaved.size === 0) return;
    yield* eachInSlices(process, [...unsaved], function* (log) {
      if (unsaved.has(log)) tryWrite(() => log.save());
    });
  }

  *#expire(): Task {
    const { process } = this.#context;
    const cutoffMs = this.#context.cutoffMs(this.#settings()['producer.id.expiration.ms']);
    yield* eachInSlices(process, [...this.#logs()], function* (log) {
      if (!log.health.isUsable || log.logEndOffset === 0) return;
      log.producers.expire(cutoffMs);
      log.local.flusher.catchUp();
      yield* tryTask(log.health.attemptTask(applyRetention(log)));
    });
  }

  /** One log at a time, which bounds the memory that it takes. */
  *#compact(): Task {
    if (!this.#settings()['log.cleaner.enable']) return;
    for (const log of [...this.#logs()]) {
      if (log.local.segments.length > 1) yield* tryTask(log.health.attemptTask(compactIfDue(log)));
    }
  }
}

function* compactIfDue(log: Log): Task {
  const plan = planCleaning(log);
  if (plan) yield* new Cleaning(log, plan).run();
}
