import type { Answer } from './answer.js';
import type { SignatureMode } from './faults.js';
import type { JournalEntry } from './journal.js';
import type { LedgerEntry } from './ledger.js';
import type { Message } from './outbox.js';

/** What a simulator has just done. Entries and messages are live: they go on changing. */
export type GatewayEvent =
  | { kind: 'journalled'; entry: JournalEntry }
  /** Follows `journalled` when the request is from the merchant's server. */
  | { kind: 'called'; entry: JournalEntry }
  /** There is no `reply` when the call ended without a proper answer. */
  | { kind: 'ended'; entry: JournalEntry; reply?: { answer: Answer; signature: SignatureMode } }
  | { kind: 'money-moved'; entry: LedgerEntry }
  | { kind: 'queued'; message: Readonly<Message> };

/** Tells of events as they happen, which gives the one order that the journal, ledger and outbox do not share. */
export class Watchers {
  readonly #watchers: ((event: GatewayEvent) => void)[] = [];

  add(watcher: (event: GatewayEvent) => void): void {
    this.#watchers.push(watcher);
  }

  tell(event: GatewayEvent): void {
    for (const watcher of this.#watchers) watcher(event);
  }
}
