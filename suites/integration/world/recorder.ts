// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { AsyncLocalStorage } from 'node:async_hooks';
import type { AppObserver, Reply, Timeline, Timelines } from 'paygym';
import type { BrowserContext, Request } from 'playwright-core';
import { type Action, actionOf, describeAnswer, describeRequest } from './app-wording.js';
import { type Following, type Note, type Recorded, storyOf } from './notes.js';

/** An app can call its gateway without end, and its notes must not use up the grader's memory. */
const MAX_NOTES = 100_000;
const MAX_KEPT_LENGTH = 32 * 1024 * 1024;
const LAST_NOTE: Note = {
  isForAll: true,
  tell: () => ({
    from: 'app',
    to: 'app',
    text: 'The app has sent too much to record. The timeline ends here',
  }),
};
const KEPT_REPLY_LENGTH = 4000;
const BROWSER_REQUESTS = ['document', 'xhr', 'fetch'];

type NoteAnswer = (reply: Pick<Reply, 'status' | 'text'>, sentAt?: number) => void;

/** What the calling code is in the middle of. */
const doing = new AsyncLocalStorage<{ action?: Action; isAside?: boolean }>();

/** Runs work that one item begins on behalf of all, and that belongs in no item's own story. */
export function asideFromItems<T>(recorder: Recorder | undefined, work: () => T): T {
  return recorder ? doing.run({ isAside: true }, work) : work();
}

/** Notes what goes on in one world, for the timelines of the items that miss. Wording waits until one does. */
export class Recorder implements AppObserver {
  readonly #timelines: Timelines;
  readonly #notes: Recorded[] = [];
  readonly #followings: Following[] = [];
  readonly #known = new WeakSet<Timeline>();
  /** The newest request of each set-up. */
  readonly #lastRequests = new WeakMap<Action, Note>();
  #keptLength = 0;

  constructor(timelines: Timelines) {
    this.#timelines = timelines;
  }

  note(note: Note): void {
    this.#add(note, this.#owner());
  }

  /** Something that befalls the app, and so every order in it. */
  noteForAll(text: string): void {
    this.note({ isForAll: true, tell: () => ({ from: 'app', to: 'app', text }) });
  }

  aside<T>(work: () => T): T {
    return asideFromItems(this, work);
  }

  /** The gateway's traffic about these numbers belongs to the calling item. */
  follow(subjects: () => readonly string[]): void {
    this.#followings.push({ owner: this.#owner(), subjects });
  }

  /** The same driver, with each method's requests put down to whoever makes them, and why. */
  watchShop<Shop extends object>(shop: Shop): Shop {
    return new Proxy(shop, {
      get(target, name) {
        const member: unknown = Reflect.get(target, name);
        if (typeof member !== 'function') return member;
        return (...args: unknown[]): unknown =>
          doing.run({ ...doing.getStore(), action: actionOf(String(name), args) }, () =>
            member.apply(target, args),
          );
      },
    });
  }

  /** Returns the function that notes the answer. */
  noteRequest(method: string, path: string): (reply: Reply) => void {
    const action = doing.getStore()?.action ?? { party: 'buyer' };
    const owner = this.#owner();
    if (action.isJobRun) {
      const tell = () => ({ from: action.party, to: 'app', text: 'Runs the scheduled jobs' });
      this.#add({ isForAll: true, isJobRun: true, tell }, undefined);
      return () => {};
    }
    return owner ? this.#noteExchange(owner, action, method, path) : () => {};
  }

  watchBrowser(profile: BrowserContext, origin: string): void {
    const owner = this.#owner();
    if (!owner) return;
    const awaited = new WeakMap<Request, NoteAnswer>();
    profile.on('request', (request) => {
      if (!request.url().startsWith(`${origin}/`) || !BROWSER_REQUESTS.includes(request.resourceType()))
        return;
      const action = { party: 'buyer', purpose: 'In the browser' } as const;
      const path = request.url().slice(origin.length);
      awaited.set(request, this.#noteExchange(owner, action, request.method(), path));
    });
    profile.on('response', (response) => {
      const { startTime } = response.request().timing();
      const sentAt = startTime > 0 ? performance.now() - (Date.now() - startTime) : undefined;
      awaited.get(response.request())?.({ status: response.status(), text: '' }, sentAt);
    });
  }

  #noteExchange(owner: Timeline, action: Action, method: string, path: string): NoteAnswer {
    const { party, isSetUp } = action;
    const isShown = (): boolean => !isSetUp || this.#lastRequests.get(action) === request;
    const request: Note = {
      keptLength: path.length,
      tell: () =>
        isShown() ? { from: party, to: 'app', text: describeRequest(action, method, path) } : undefined,
    };
    if (isSetUp) this.#lastRequests.set(action, request);
    this.#add(request, owner);
    return ({ status, text: whole }, sentAt) => {
      request.sentAt = sentAt;
      // A copy, because a slice would keep the whole of a huge reply alive.
      const text = Buffer.from(whole.slice(0, KEPT_REPLY_LENGTH)).toString();
      const tell = () =>
        isShown() ? { from: 'app', to: party, text: describeAnswer({ status, text }) } : undefined;
      // Pages and lists may name other people's orders.
      this.#add({ answers: request, tell, ...(method === 'POST' && { body: text }) }, owner);
    };
  }

  #add(note: Note, owner: Timeline | undefined): void {
    if (this.#notes.at(-1)?.note === LAST_NOTE) return;
    this.#keptLength += note.keptLength ?? 0;
    const isFull = this.#notes.length >= MAX_NOTES || this.#keptLength > MAX_KEPT_LENGTH;
    this.#notes.push({ note: isFull ? LAST_NOTE : note, owner, at: performance.now() });
  }

  #owner(): Timeline | undefined {
    const timeline = doing.getStore()?.isAside ? undefined : this.#timelines.current();
    if (timeline && !this.#known.has(timeline)) {
      this.#known.add(timeline);
      timeline.addLater((missedAt) => storyOf(timeline, this.#notes, this.#followings, missedAt));
    }
    return timeline;
  }
}
