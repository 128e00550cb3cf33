import { SubjectLog } from './subject-log.js';
import type { Watchers } from './watchers.js';

export interface LedgerEntry {
  /** A hold's entries are `freeze`, `capture` and `release`. A capture is also its own trade's `payment`. */
  readonly kind: 'payment' | 'refund' | 'freeze' | 'capture' | 'release' | 'dispute' | 'dispute-reversal';
  readonly subject: string;
  /** The provider's id for a payment, or the id of a refund request. */
  readonly reference: string;
  /** Always positive; `kind` gives the direction. */
  readonly amountMinor: number;
  readonly currency: string;
  /** Gateway time in epoch milliseconds. */
  readonly at: number;
}

/** Every movement of money. Unlike the journal it forgets nothing, because verdicts rest on its totals. */
export class Ledger {
  readonly #log = new SubjectLog<LedgerEntry>({ maxItems: Infinity, maxSize: Infinity });
  readonly #watchers: Watchers | undefined;

  constructor(watchers?: Watchers) {
    this.#watchers = watchers;
  }

  record(entry: LedgerEntry): void {
    if (!Number.isSafeInteger(entry.amountMinor) || entry.amountMinor <= 0) {
      throw new RangeError(`The ledger takes positive whole minor units, not ${entry.amountMinor}.`);
    }
    this.#log.append(Object.freeze({ ...entry }), entry.subject);
    this.#watchers?.tell({ kind: 'money-moved', entry });
  }

  entries(subject?: string): LedgerEntry[] {
    return this.#log.list(subject);
  }
}
