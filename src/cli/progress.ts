import truncate from 'cli-truncate';
import { createLogUpdate } from 'log-update';
import { printable } from '../support/printable.js';
import { announce } from './output.js';

const MAX_ACTIVE_SHOWN = 8;
/** The line that counts hidden steps, and the cursor's own. */
const OTHER_ROWS = 2;
const SEPARATOR = ' · ';

/** Finished steps as lines on stderr. In a terminal, the steps in progress and a status show below them. */
export class Progress {
  readonly #total: number;
  readonly #status: () => string[];
  readonly #active = new Map<string, { label: string; startedAt: number }>();
  readonly #live = canRedraw() ? createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  readonly #ticker = setInterval(() => this.#draw(), 1000).unref();
  #finished = 0;

  /** `status` gives facts about the whole. Without a terminal, they end each finished step's line. */
  constructor(total: number, status: () => string[] = () => []) {
    this.#total = total;
    this.#status = status;
  }

  start(label: string, id = label): void {
    this.#active.set(id, { label, startedAt: Date.now() });
    this.#draw();
  }

  note(message: string): void {
    this.#live?.clear();
    announce(printable(message));
    this.#draw();
  }

  finish(id: string, outcome = 'done'): void {
    const { label, startedAt } = this.#active.get(id) ?? { label: id, startedAt: Date.now() };
    this.#active.delete(id);
    this.#finished += 1;
    const count = String(this.#finished).padStart(String(this.#total).length);
    const line = `[${count}/${this.#total}] ${label}: ${outcome} (${secondsSince(startedAt, 1)})`;
    const isStatusShownBelow = this.#live !== undefined && this.#finished < this.#total;
    this.note([line, ...(isStatusShownBelow ? [] : this.#status())].join(SEPARATOR));
  }

  stop(): void {
    clearInterval(this.#ticker);
    this.#live?.clear();
  }

  #draw(): void {
    if (!this.#live || this.#active.size === 0) return;
    // Some terminals wrap as soon as their last column is filled.
    const width = process.stderr.columns - 1;
    const facts = [`${this.#finished} of ${this.#total} done`, `${this.#active.size} running`];
    const status = fillLines([...facts, ...this.#status()], width);
    const room = Math.max(process.stderr.rows - OTHER_ROWS - status.length, 0);
    const steps = [...this.#active.values()].slice(0, Math.min(room, MAX_ACTIVE_SHOWN));
    const lines = steps.map(({ label, startedAt }) => {
      const time = ` (${secondsSince(startedAt, 0)})`;
      return `${truncate(`  … ${printable(label)}`, width - time.length, { position: 'middle' })}${time}`;
    });
    if (steps.length < this.#active.size) lines.push(`  and ${this.#active.size - steps.length} more`);
    this.#live([...lines, ...status].map((line) => truncate(line, width)).join('\n'));
  }
}

/** A pseudo-terminal that a CI service opens often has no size. */
function canRedraw(): boolean {
  const { isTTY, columns, rows } = process.stderr;
  return isTTY === true && columns > 0 && rows > 0 && process.env.TERM !== 'dumb';
}

/** Breaks between facts, so that a narrow terminal cuts no figure short. */
function fillLines(facts: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const fact of facts) {
    const joined = `${lines.at(-1)}${SEPARATOR}${fact}`;
    if (lines.length > 0 && joined.length <= width) lines[lines.length - 1] = joined;
    else lines.push(fact);
  }
  return lines;
}

function secondsSince(startedAt: number, decimals: number): string {
  return `${((Date.now() - startedAt) / 1000).toFixed(decimals)} s`;
}
