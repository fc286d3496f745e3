import { commandSchema, type CommandResult } from '../../../shared/commands.ts';
import { formatDurationIn } from '../../../shared/format.ts';
import type { LabCluster } from '../../../shared/labs/lab.ts';
import { failureOf } from '../../../shared/outcome.ts';
import { UserError } from '../../../shared/user-error.ts';
import { defineWords, inBoth } from '../../../shared/words.ts';
import { until } from '../../runtime/signal.ts';
import { sleep, start, type Task } from '../../runtime/task.ts';
import type { Action, CommandInstruction } from '../file/actions.ts';
import { parseLeniently } from '../file/lenient.ts';
import { checkLimits } from '../limits.ts';
import { Measure } from '../measures/measure.ts';
import type { Reader } from '../measures/reader.ts';
import { mirrorOf, siteOf, type Site } from '../measures/site.ts';
import { isMap } from '../measures/values.ts';
import type { LabMirror } from '../mirror.ts';
import { LabError, problemOf, type Problem } from '../problem.ts';

const SHORTEST_GAP_MS = 1;
const LONGEST_GAP_MS = 200;

const WORDS = defineWords(
  { inVain: (time: string, why: string) => `What the step waited for did not happen in ${time}. ${why}` },
  { inVain: (time, why) => `这一步等待的情况在 ${time}内没有出现。${why}` },
);

/** Carries out the actions of a lab's steps. */
export class Performer {
  readonly #site: Site;
  readonly #reader: Reader;
  #backgroundFailure: Problem | undefined;

  constructor(site: Site, reader: Reader) {
    this.#site = site;
    this.#reader = reader;
  }

  /** A command that has failed in the background is the cause of whatever fails after it. */
  *perform({ instruction, line }: Action, stepOn: LabCluster): Task {
    try {
      if (!instruction.if || (yield* this.#reader.truth(instruction.if)))
        yield* this.#carryOut(instruction, line, ('on' in instruction && instruction.on) || stepOn);
    } catch (error) {
      throw new LabError(this.#backgroundFailure ?? problemOf(error, line));
    }
    // It may have ended in the middle of an event, where nothing should be done or measured.
    yield* sleep(this.#site.clock, 0);
    if (this.#backgroundFailure) throw new LabError(this.#backgroundFailure);
  }

  *run(input: unknown, on: LabCluster): Task<CommandResult> {
    const { world } = siteOf(this.#site, on);
    const command = parseLeniently(commandSchema, input);
    checkLimits(command, () => world.state());
    return yield* world.run(command);
  }

  *#carryOut(instruction: Action['instruction'], line: number, on: LabCluster): Task {
    const mirror = (): LabMirror => mirrorOf(siteOf(this.#site, on));
    if ('wait' in instruction) yield* sleep(this.#site.clock, instruction.wait);
    else if ('until' in instruction)
      yield* this.#waitUntil(instruction.until, instruction.within, instruction.mayFail);
    else if ('remember' in instruction)
      for (const [name, measure] of Object.entries(instruction.remember))
        this.#reader.memory.set(name, yield* this.#workOut(measure));
    else if ('mirror.start' in instruction) yield* mirror().start(instruction['mirror.start']);
    else if ('mirror.stop' in instruction) yield* mirror().stop();
    else if ('mirror.crash' in instruction) mirror().crash();
    else if (instruction.background)
      start(
        this.#command(instruction, on),
        undefined,
        (error) => (this.#backgroundFailure ??= problemOf(error, line)),
      );
    else yield* this.#command(instruction, on);
  }

  *#command({ command, as, mayFail }: CommandInstruction, on: LabCluster): Task {
    const remember = (value: unknown): unknown => as && this.#reader.memory.set(as, value);
    const input = yield* this.#workOut(command);
    remember(null);
    try {
      remember({ ...(yield* this.run(input, on)), error: null });
    } catch (error) {
      const { message } = failureOf(error);
      if (!mayFail || !(error instanceof UserError))
        throw new UserError(`${String(command.type)} failed. ${message}`);
      remember({ error: message });
    }
  }

  *#workOut(written: unknown): Task<unknown> {
    if (written instanceof Measure) return structuredClone(yield* this.#reader.value(written));
    if (!isMap(written) && !Array.isArray(written)) return written;
    const entries: [string, unknown][] = [];
    for (const [key, part] of Object.entries(written)) entries.push([key, yield* this.#workOut(part)]);
    return isMap(written) ? Object.fromEntries(entries) : entries.map(([, part]) => part);
  }

  /** Looks again after each domain event, and between them for what changes without one. */
  *#waitUntil(condition: Measure, withinMs: number, mayFail: boolean): Task {
    const { clock, events, standby } = this.#site;
    const logs = standby ? [events, standby.events] : [events];
    const startMs = clock.nowMs();
    while (!(yield* this.#reader.holds(condition))) {
      const waitedMs = clock.nowMs() - startMs;
      if (waitedMs >= withinMs) {
        if (mayFail) return;
        const objection = yield* this.#reader.objection(condition);
        throw new LabError({
          line: condition.line,
          message: `"${condition.source}" did not come to hold in ${formatDurationIn('en', withinMs)}: ${objection?.message}`,
          plain: inBoth((language) =>
            WORDS[language].inVain(formatDurationIn(language, withinMs), objection?.plain[language] ?? ''),
          ),
        });
      }
      // The longer it has waited, the less a moment's delay can matter.
      const gapMs = Math.min(SHORTEST_GAP_MS + Math.floor(waitedMs / 20), LONGEST_GAP_MS);
      const count = (): number => logs.reduce((sum, log) => sum + log.count, 0);
      const seen = count();
      yield* sleep(clock, Math.ceil(gapMs / 10));
      yield* until(
        clock,
        logs.map(({ added }) => added),
        () => count() !== seen,
        gapMs,
      );
    }
  }
}
