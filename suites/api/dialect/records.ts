// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Sum } from './choices/money.js';
import type { Dialect } from './dialect.js';
import type { Ids } from './ids.js';
import type { JsonObject } from './wire.js';

// The parts of the simulator's objects that a dialect shows.
interface Stored {
  id: string;
  created: number;
}
interface StoredSum extends Stored {
  amount: number;
  currency: string;
}
export interface Charge extends StoredSum {
  amount_refunded: number;
  status: string;
  captured: boolean;
}
export interface Refund extends StoredSum {
  charge: string;
}
export interface Customer extends Stored {
  email: string | null;
  name: string | null;
  deleted?: boolean;
}
export interface Intent extends StoredSum {
  customer: string | null;
  status: string;
}

function sumOf(stored: StoredSum): Sum {
  return { amountMinor: stored.amount, currency: stored.currency };
}

/** Writes the simulator's objects as the provider's records, for the facade and for the docs' examples alike. */
export class Records {
  readonly #dialect: Dialect;
  readonly #ids: Ids;

  constructor(dialect: Dialect, ids: Ids) {
    this.#dialect = dialect;
    this.#ids = ids;
  }

  charge(charge: Charge): JsonObject {
    const { money, vocabulary } = this.#dialect;
    const { field, status } = vocabulary;
    const unlessFailed = charge.captured ? status.captured : status.authorised;
    return this.#record(charge, {
      ...money.write(sumOf(charge)),
      ...money.writeFurther(field.refunded, {
        amountMinor: charge.amount_refunded,
        currency: charge.currency,
      }),
      [field.status]: charge.status === 'failed' ? status.failed : unlessFailed,
    });
  }

  refund(refund: Refund): JsonObject {
    const { money, vocabulary } = this.#dialect;
    return this.#record(refund, {
      [vocabulary.field.charge]: this.#ids.show(refund.charge),
      ...money.write(sumOf(refund)),
    });
  }

  customer(customer: Customer): JsonObject {
    const { field } = this.#dialect.vocabulary;
    return this.#record(customer, { [field.email]: customer.email, [field.name]: customer.name });
  }

  intent(intent: Intent): JsonObject {
    const { money, vocabulary } = this.#dialect;
    const { field, status } = vocabulary;
    return this.#record(intent, {
      ...money.write(sumOf(intent)),
      [field.customer]: intent.customer === null ? null : this.#ids.show(intent.customer),
      [field.status]: intent.status === 'succeeded' ? status.paid : status.open,
    });
  }

  #record(stored: Stored, fields: JsonObject): JsonObject {
    const { field } = this.#dialect.vocabulary;
    const created = new Date(stored.created * 1000).toISOString();
    return { [field.id]: this.#ids.show(stored.id), ...fields, [field.created]: created };
  }
}
