import type { Fault } from './faults.js';
import { type LogLimits, SubjectLog } from './subject-log.js';
import type { Watchers } from './watchers.js';

export interface JournalEntry {
  sequence: number;
  kind: 'request' | 'delivery';
  /** The provider's name for the call, or `notify.<topic>` for a delivery. */
  operation: string;
  /** The merchant's id for the order concerned, when the request names one. */
  subject: string | undefined;
  /** Which of the provider's protocols carried a request. */
  protocol?: string;
  /** A request's business fields, or the fields that a delivery sent. */
  params: Record<string, unknown>;
  /** The idempotency key of a request that had one. */
  idempotencyKey?: string;
  /** The provider's id for what a request made, where the provider chooses it. */
  made?: string;
  /** What the other side saw: `pending` until it has seen anything, then `ok` or an error code. */
  outcome: string;
  /** What a request really did, `ok` or an error code, which a fault may hide. Absent until it has run. */
  applied?: string;
  /** Why the outcome was not `ok`, in words. */
  detail?: string;
  fault?: Fault['kind'];
  /** Wall time in epoch milliseconds, unaffected by the virtual clock. */
  receivedAt: number;
  /** Wall time at which the caller hung up without an answer. */
  abandonedAt?: number;
}

export interface JournalFilter {
  subject?: string;
  operation?: string;
}

export type NewJournalEntry = Pick<JournalEntry, 'kind' | 'operation' | 'subject' | 'protocol' | 'params'>;

const DEFAULT_LIMITS: LogLimits = { maxItems: 50_000, maxSize: 32 * 1024 * 1024 };

/** The most recent requests and deliveries. Entries are live: they change as their request is answered. */
export class Journal {
  readonly #log: SubjectLog<JournalEntry>;
  readonly #watchers: Watchers | undefined;

  constructor(limits: LogLimits = DEFAULT_LIMITS, watchers?: Watchers) {
    this.#watchers = watchers;
    this.#log = new SubjectLog(limits);
  }

  /** Adds a pending entry, for the caller to complete. */
  begin(start: NewJournalEntry): JournalEntry {
    const entry: JournalEntry = {
      sequence: this.#log.nextSequence,
      ...start,
      outcome: 'pending',
      receivedAt: Date.now(),
    };
    this.#log.append(entry, entry.subject, JSON.stringify(start).length);
    this.#watchers?.tell({ kind: 'journalled', entry });
    return entry;
  }

  entries({ subject, operation }: JournalFilter = {}): JournalEntry[] {
    const entries = this.#log.list(subject);
    return operation === undefined ? entries : entries.filter((entry) => entry.operation === operation);
  }
}
