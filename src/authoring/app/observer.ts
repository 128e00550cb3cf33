import type { Timelines } from '../../contract/timeline.js';
import { describeReply, type Reply } from './reply.js';

/** Is told what is done to an app, for the timelines of the items that miss. */
export interface AppObserver {
  /** Returns the function that notes the answer. */
  noteRequest(method: string, path: string): (reply: Reply) => void;
  /** Something that befalls the app, such as a restart. */
  noteForAll(text: string): void;
  /** Runs work whose requests belong in no item's timeline. Only those made before `work` returns need be left out. */
  aside<T>(work: () => T): T;
}

/** Puts each request in the timeline of the item that made it. */
export class TimelineObserver implements AppObserver {
  readonly #timelines: Timelines;
  #isAside = false;

  constructor(timelines: Timelines) {
    this.#timelines = timelines;
  }

  noteRequest(method: string, path: string): (reply: Reply) => void {
    const timeline = this.#isAside ? undefined : this.#timelines.current();
    timeline?.add({ from: 'user', to: 'app', text: `${method} ${path}` });
    return (reply) => timeline?.add({ from: 'app', to: 'user', text: describeReply(reply) });
  }

  noteForAll(text: string): void {
    this.#timelines.current()?.add({ from: 'app', to: 'app', text });
  }

  aside<T>(work: () => T): T {
    this.#isAside = true;
    try {
      return work();
    } finally {
      this.#isAside = false;
    }
  }
}
