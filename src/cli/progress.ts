import { createLogUpdate } from 'log-update';
import { printable } from '../report/printable.js';
import { announce } from './output.js';

const MAX_ACTIVE_SHOWN = 8;

/** Finished steps as lines on stderr. In a terminal, the steps in progress show below them. */
export class Progress {
  readonly #total: number;
  readonly #active = new Map<string, number>();
  readonly #live = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  readonly #ticker = setInterval(() => this.#draw(), 1000).unref();
  #finished = 0;

  constructor(total: number) {
    this.#total = total;
  }

  start(label: string): void {
    this.#active.set(label, Date.now());
    this.#draw();
  }

  note(message: string): void {
    this.#live?.clear();
    announce(printable(message));
    this.#draw();
  }

  finish(label: string, outcome = 'done'): void {
    const elapsed = secondsSince(this.#active.get(label) ?? Date.now(), 1);
    this.#active.delete(label);
    this.#finished += 1;
    const count = String(this.#finished).padStart(String(this.#total).length);
    this.note(`[${count}/${this.#total}] ${label}: ${outcome} (${elapsed})`);
  }

  stop(): void {
    clearInterval(this.#ticker);
    this.#live?.clear();
  }

  #draw(): void {
    const shown = [...this.#active].slice(0, MAX_ACTIVE_SHOWN);
    if (shown.length === 0) return;
    this.#live?.(
      shown.map(([label, startedAt]) => `  … ${printable(label)} (${secondsSince(startedAt, 0)})`).join('\n'),
    );
  }
}

function secondsSince(startedAt: number, decimals: number): string {
  return `${((Date.now() - startedAt) / 1000).toFixed(decimals)} s`;
}
