import type { TimelineEvent } from '../contract/grade.js';
import type { TimedMessage, Timeline, TimelineMessage } from '../contract/timeline.js';
import { clip } from '../support/text.js';

const MAX_ADDED = 5000;
const MAX_TEXT_LENGTH = 300;
/** The longest run of events that is recognised as one round of polling. */
const MAX_ROUND_LENGTH = 8;
/** A long timeline keeps its opening, and more of its end, where the failure is. */
const KEPT_FIRST = 20;
const KEPT_LAST = 59;

export class ItemTimeline implements Timeline {
  readonly #startedAt = performance.now();
  readonly #added: TimedMessage[] = [];
  readonly #sources: ((missedAt: number) => TimedMessage[])[] = [];

  add(message: TimelineMessage): void {
    if (this.#added.length < MAX_ADDED) this.#added.push({ ...message, at: performance.now() });
  }

  addLater(source: (missedAt: number) => TimedMessage[]): void {
    this.#sources.push(source);
  }

  /** Empty if a source breaks: a part of the story would mislead, and evidence must never cost a grade. */
  eventsUntil(missedAt: number, onError: (error: unknown) => void): TimelineEvent[] {
    try {
      const events = [...this.#added, ...this.#sources.flatMap((source) => source(missedAt))]
        .filter(({ at }) => at >= this.#startedAt && at <= missedAt)
        .sort((first, second) => first.at - second.at)
        .map(({ at, from, to, text }) => ({
          atMs: Math.round(at - this.#startedAt),
          from,
          to,
          text: clip(text, MAX_TEXT_LENGTH),
        }));
      return shorten(foldRepeats(events));
    } catch (error) {
      onError(error);
      return [];
    }
  }
}

function foldRepeats(events: readonly TimelineEvent[]): TimelineEvent[] {
  const folded: TimelineEvent[] = [];
  for (let start = 0; start < events.length; ) {
    const { length, times } = roundAt(events, start);
    const count = length === 1 ? `${times} times` : `in each of ${times} rounds`;
    for (const event of events.slice(start, start + length)) {
      folded.push(times === 1 ? event : { ...event, text: `${event.text} (${count})` });
    }
    start += length * times;
  }
  return folded;
}

/** The repeating round that covers the most events from `start`, or else the one event there. */
function roundAt(events: readonly TimelineEvent[], start: number): { length: number; times: number } {
  let best = { length: 1, times: 1 };
  for (let length = 1; length <= MAX_ROUND_LENGTH; length++) {
    let end = start + length;
    while (isSame(events[end], events[end - length])) end += 1;
    const times = Math.floor((end - start) / length);
    if (times > 1 && length * times > best.length * best.times) best = { length, times };
  }
  return best;
}

function isSame(first: TimelineEvent | undefined, second: TimelineEvent | undefined): boolean {
  if (!first || !second) return false;
  return first.text === second.text && first.from === second.from && first.to === second.to;
}

function shorten(events: TimelineEvent[]): TimelineEvent[] {
  const [first, ...others] = events.slice(KEPT_FIRST, -KEPT_LAST);
  if (!first || others.length === 0) return events;
  const gap = { ...first, to: first.from, text: `… ${others.length + 1} events are left out here` };
  return [...events.slice(0, KEPT_FIRST), gap, ...events.slice(-KEPT_LAST)];
}
