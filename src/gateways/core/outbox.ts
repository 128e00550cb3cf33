import { UsageError } from '../../support/errors.js';
import { clip } from '../../support/text.js';
import type { Timer, VirtualClock } from './clock.js';
import type { Courier, Parcel, Receipt } from './courier.js';
import type { Destinations } from './destinations.js';
import {
  type DeliveryFault,
  type FaultRules,
  isDeliveryFault,
  TAMPERINGS,
  type Tampering,
} from './faults.js';
import type { Journal } from './journal.js';
import { SubjectLog } from './subject-log.js';
import type { Watchers } from './watchers.js';

export type MessageState = 'queued' | 'sending' | 'held' | 'retrying' | 'acknowledged' | 'failed';

export interface Message<Topic extends string = string> {
  id: string;
  subject: string;
  topic: Topic;
  /** Undefined when the order named no address; such a message can never be delivered. */
  url: string | undefined;
  state: MessageState;
  attempts: number;
}

export interface Delivery {
  acknowledged: boolean;
  status?: number;
  /** The first 4 KiB of the receiver's reply. */
  body?: string;
  /** Why there was no reply. */
  error?: string;
}

export interface Draft<Topic extends string> extends Pick<Message<Topic>, 'subject' | 'topic' | 'url'> {
  /** Called for each attempt, so that a message which is never sent is never signed. */
  render(tampering?: Tampering): Parcel & { fields: Record<string, unknown> };
  /** True once the receiver no longer wants it, which ends the automatic attempts. */
  isWithdrawn?(): boolean;
  /** Called on the first acknowledgement. */
  onAcknowledged?(): void;
}

/** A provider's rules for delivery. */
export interface DeliveryPolicy {
  /** The wait before each further attempt. */
  retryDelaysMs: readonly number[];
  isAcknowledgement(status: number, body: string): boolean;
}

export interface OutboxParts {
  clock: VirtualClock;
  journal: Journal;
  faults: FaultRules;
  destinations: Destinations;
  courier: Courier;
  watchers?: Watchers;
}

interface Posting<Topic extends string> {
  message: Message<Topic>;
  draft: Draft<Topic>;
  retries: number;
  retryTimer?: Timer;
}

const ID_PREFIX = 'message-';
const MAX_MESSAGES = 100_000;

/** The operation under which a topic's deliveries are journalled and matched by fault rules. */
export function deliveryOperation(topic: string): string {
  return `notify.${topic}`;
}

export class Outbox<Topic extends string> {
  readonly #postings = new SubjectLog<Posting<Topic>>({ maxItems: MAX_MESSAGES, maxSize: Infinity });
  /** By subject: the message that is waiting to be overtaken. */
  readonly #overtaken = new Map<string, Posting<Topic>>();
  readonly #inFlight = new Set<Promise<unknown>>();
  readonly #parts: OutboxParts;
  readonly #policy: DeliveryPolicy;

  constructor(parts: OutboxParts, policy: DeliveryPolicy) {
    this.#parts = parts;
    this.#policy = policy;
  }

  /** Keeps a message for `deliver`, without sending it. */
  queue(draft: Draft<Topic>): Message<Topic> {
    return { ...this.#store(draft).message };
  }

  /** Sends a message now, subject to the fault rules, and retries until it is acknowledged. */
  dispatch(draft: Draft<Topic>): void {
    const posting = this.#store(draft);
    this.#track(this.#attemptOnSchedule(posting, this.#parts.clock.now()));
  }

  messages(subject?: string): Message<Topic>[] {
    return this.#postings.list(subject).map((posting) => ({ ...posting.message }));
  }

  /** Sends a message once, now, even if it was sent before. Fault rules do not apply. */
  async deliver(id: string): Promise<Delivery> {
    const posting = this.#postings.get(Number(id.slice(ID_PREFIX.length)));
    if (posting?.message.id !== id) {
      throw new UsageError(`The outbox has no message "${id}". List its messages to see their ids.`);
    }
    const delivery = await this.#track(this.#send(posting));
    if (posting.message.state === 'queued') posting.message.state = 'failed';
    return delivery;
  }

  /** Resolves once nothing is being sent. Held messages and retries not yet due do not count. */
  async idle(): Promise<void> {
    while (this.#inFlight.size > 0) await Promise.allSettled(this.#inFlight);
  }

  #store(draft: Draft<Topic>): Posting<Topic> {
    const { subject, topic, url } = draft;
    const id = `${ID_PREFIX}${this.#postings.nextSequence}`;
    const message: Message<Topic> = { id, subject, topic, url, state: 'queued', attempts: 0 };
    const posting = { message, draft, retries: 0 };
    this.#postings.append(posting, subject);
    this.#parts.watchers?.tell({ kind: 'queued', message });
    return posting;
  }

  #track<Result>(work: Promise<Result>): Promise<Result> {
    const tracked = work.finally(() => this.#inFlight.delete(tracked));
    this.#inFlight.add(tracked);
    return tracked;
  }

  async #attemptOnSchedule(posting: Posting<Topic>, dueAt: number): Promise<void> {
    const { subject, topic } = posting.message;
    const overtaken = this.#overtaken.get(subject);
    if (overtaken) {
      this.#overtaken.delete(subject);
      await this.#sendThenRetry(posting, dueAt);
      await this.#sendThenRetry(overtaken, dueAt, 'reorder');
      return;
    }

    const strike = this.#parts.faults.strike(
      { operation: deliveryOperation(topic), subject },
      isDeliveryFault,
    );
    const fault = strike?.fault.kind;
    if (fault !== 'hold-delivery' && fault !== 'reorder') {
      await this.#sendThenRetry(posting, dueAt, fault);
      return;
    }
    posting.message.state = 'held';
    if (fault === 'reorder') this.#overtaken.set(subject, posting);
    strike?.onRemoval(() => this.#release(posting, fault));
  }

  #release(posting: Posting<Topic>, fault: 'hold-delivery' | 'reorder'): void {
    const { subject } = posting.message;
    if (fault === 'reorder') {
      if (this.#overtaken.get(subject) !== posting) return;
      this.#overtaken.delete(subject);
    }
    this.#track(this.#sendThenRetry(posting, this.#parts.clock.now(), fault));
  }

  async #sendThenRetry(posting: Posting<Topic>, dueAt: number, fault?: DeliveryFault['kind']): Promise<void> {
    if (isAcknowledged(posting)) return;
    if (posting.draft.isWithdrawn?.()) {
      posting.message.state = 'failed';
      return;
    }
    posting.message.state = 'sending';
    await this.#send(posting, fault);
    if (fault === 'replay') await this.#send(posting, fault);
    if (!isAcknowledged(posting)) this.#scheduleRetry(posting, dueAt);
  }

  #scheduleRetry(posting: Posting<Topic>, lastDueAt: number): void {
    const delayMs = this.#policy.retryDelaysMs[posting.retries++];
    if (delayMs === undefined) {
      posting.message.state = 'failed';
      return;
    }
    posting.message.state = 'retrying';
    // Counted from when the last attempt was due, so that one long jump of the clock plays every retry in it.
    const dueAt = lastDueAt + delayMs;
    const retry = (): void => {
      this.#track(this.#attemptOnSchedule(posting, dueAt));
    };
    if (dueAt <= this.#parts.clock.now()) retry();
    else posting.retryTimer = this.#parts.clock.at(dueAt, retry);
  }

  async #send(posting: Posting<Topic>, fault?: DeliveryFault['kind']): Promise<Delivery> {
    const { message } = posting;
    const { fields, ...parcel } = posting.draft.render(TAMPERINGS.find((tampering) => tampering === fault));
    const entry = this.#parts.journal.begin({
      kind: 'delivery',
      operation: deliveryOperation(message.topic),
      subject: message.subject,
      params: fields,
    });
    if (fault) entry.fault = fault;
    message.attempts += 1;

    const receipt = fault === 'drop' ? { error: 'Lost on the way.' } : await this.#post(message.url, parcel);
    if ('error' in receipt) {
      entry.outcome = 'undelivered';
      entry.detail = receipt.error;
      return { acknowledged: false, ...receipt };
    }
    if (!this.#policy.isAcknowledgement(receipt.status, receipt.body)) {
      entry.outcome = 'unacknowledged';
      entry.detail = `HTTP ${receipt.status}: ${clip(receipt.body, 200)}`;
      return { acknowledged: false, ...receipt };
    }
    entry.outcome = 'ok';
    if (!isAcknowledged(posting)) posting.draft.onAcknowledged?.();
    message.state = 'acknowledged';
    posting.retryTimer?.cancel();
    return { acknowledged: true, ...receipt };
  }

  async #post(address: string | undefined, parcel: Parcel): Promise<Receipt> {
    const destination = this.#parts.destinations.check(address);
    if (!destination.ok) return { error: destination.reason };
    return this.#parts.courier.post(destination.url, parcel);
  }
}

function isAcknowledged(posting: Posting<string>): boolean {
  return posting.message.state === 'acknowledged';
}
