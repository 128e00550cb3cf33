import type { TimelineEvent } from './grade.js';

export type TimelineMessage = Omit<TimelineEvent, 'atMs'>;

/** A message with its time, as `performance.now()` gave it. */
export interface TimedMessage extends TimelineMessage {
  at: number;
}

/** What happened during one item. It is shown only if the item does not pass, sorted, folded and cut to length. */
export interface Timeline {
  /** Records something that is happening now. */
  add(message: TimelineMessage): void;
  /** For messages that take work to find. `source` is asked once grading is over, and only about a miss. */
  addLater(source: (missedAt: number) => TimedMessage[]): void;
}

export interface Timelines {
  /** That of the item whose check led to this call, however many are in progress. None while a world boots. */
  current(): Timeline | undefined;
}
