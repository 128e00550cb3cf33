import type { TimedMessage, Timeline, Timelines } from '../../contract/timeline.js';
import { fits, type JournalEntry, type RequestFilter } from './journal.js';

/** A service's requests and answers, for the timelines of the items that miss. */
export class Traffic {
  readonly #timelines: Timelines;
  readonly #messages: { entry: JournalEntry; message: TimedMessage }[] = [];
  readonly #followed = new WeakMap<Timeline, RequestFilter[]>();

  constructor(timelines: Timelines) {
    this.#timelines = timelines;
  }

  noteRequest(entry: JournalEntry): void {
    this.#note(entry, 'app', 'service', `${entry.method} ${entry.path}`);
  }

  noteAnswer(entry: JournalEntry, text: string): void {
    this.#note(entry, 'service', 'app', text);
  }

  /** A request does not say which item caused it, so an item gets those that fit its own filters. */
  follow(filter: RequestFilter): void {
    const timeline = this.#timelines.current();
    if (!timeline) return;
    const filters = this.#followed.get(timeline) ?? [];
    if (filters.length === 0) timeline.addLater(() => this.#messagesFitting(filters));
    this.#followed.set(timeline, filters);
    // A check that polls gives the same filter again and again.
    const isKnown = filters.some(
      ({ mentioning, route, where }) =>
        mentioning === filter.mentioning && route === filter.route && where === filter.where,
    );
    if (!isKnown) filters.push(filter);
  }

  #note(entry: JournalEntry, from: string, to: string, text: string): void {
    this.#messages.push({ entry, message: { from, to, text, at: performance.now() } });
  }

  #messagesFitting(filters: readonly RequestFilter[]): TimedMessage[] {
    return this.#messages
      .filter(({ entry }) => filters.some((filter) => fits(entry, filter)))
      .map(({ message }) => message);
  }
}
