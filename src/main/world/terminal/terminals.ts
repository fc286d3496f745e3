import { MAX_TABS, type TerminalCommand, type TerminalStatus } from '../../../shared/terminal.ts';
import { UserError } from '../../../shared/user-error.ts';
import { all, type Task } from '../../runtime/task.ts';
import { FAREWELL_MS, type WorldContext } from '../context.ts';
import { loadTerminal } from './load.ts';
import { Tab } from './tab.ts';

/** Longer than the console producer gives its last records. */
const INTERRUPT_GRACE_MS = 6000;

/** The tabs of one world's terminal. They last as long as the world is open. */
export class Terminals {
  readonly #tabs = new Map<string, Tab>();
  readonly #onChanged: () => void;

  constructor(onChanged: () => void) {
    this.#onChanged = onChanged;
  }

  statuses(): TerminalStatus[] {
    return Array.from(this.#tabs.values(), (tab) => tab.status());
  }

  find(name: string): Tab | undefined {
    return this.#tabs.get(name);
  }

  *run(context: WorldContext, command: TerminalCommand): Task {
    if (command.type === 'terminal.run') {
      const { runLine } = yield* loadTerminal();
      const input = command.input?.map((line) => `${line}\n`).join('');
      return yield* this.#open(context, command.tab).run(command.line, input, runLine);
    }
    const tab = this.find(command.tab);
    if (!tab) throw new UserError(`The terminal has no tab ${command.tab}.`);
    if (command.type === 'terminal.input') return yield* tab.type(command.text);
    if (command.type === 'terminal.close') this.#tabs.delete(command.tab);
    yield* tab.interrupt(INTERRUPT_GRACE_MS);
  }

  *close(): Task {
    yield* all(Array.from(this.#tabs.values(), (tab) => tab.interrupt(FAREWELL_MS)));
  }

  #open(context: WorldContext, name: string): Tab {
    const existing = this.find(name);
    if (existing) return existing;
    if (this.#tabs.size >= MAX_TABS)
      throw new UserError(`The terminal has at most ${MAX_TABS} tabs. Close one.`);
    const tab = new Tab(name, context, this.#onChanged);
    this.#tabs.set(name, tab);
    return tab;
  }
}
