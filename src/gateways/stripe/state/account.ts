import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../../support/json.js';
import type { VirtualClock } from '../../core/clock.js';
import type { Ledger, LedgerEntry } from '../../core/ledger.js';
import type { StripeKeys } from '../gateway.js';
import type { Event } from '../resources/events.js';
import {
  type ObjectName,
  type ObjectOf,
  RESOURCES,
  RESOURCES_BY_OBJECT,
  type StoredObject,
} from '../resources/table.js';
import { IdempotencyKeys } from '../wire/idempotency.js';
import { CURRENT_VERSION } from '../wire/version-name.js';
import { Collection } from './collection.js';
import type { Ids } from './ids.js';
import type { ApiObject } from './objects.js';

/** What all the accounts of one simulator share. */
export interface Surroundings {
  clock: VirtualClock;
  ledger: Ledger;
  ids: Ids;
  keys?: StripeKeys | undefined;
  /** The public port's origin, for links to pages. */
  origin(): string;
  /** Stores an event and sends it to the account's webhook endpoints. */
  publish(account: Account, event: Event): void;
}

type Fields = Record<string, unknown>;

const NO_REQUEST: Event['request'] = { id: null, idempotency_key: null };

/** Everything that one secret key can see. */
export class Account {
  readonly idempotencyKeys = new IdempotencyKeys();
  readonly #collections = new Map<ObjectName, Collection<ApiObject>>();
  readonly #surroundings: Surroundings;
  #request = NO_REQUEST;
  #clock: VirtualClock;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
    this.#clock = surroundings.clock;
  }

  /** Epoch seconds on the virtual clock. */
  now(): number {
    return Math.floor(this.#clock.now() / 1000);
  }

  /** Runs `action` when the virtual clock reaches that second. */
  at(second: number, action: () => void): void {
    const clock = this.#clock;
    clock.at(second * 1000, () => this.onClock(clock, action));
  }

  /** Within `action`, `now` and `at` go by a test clock. Events and the ledger keep the simulator's time. */
  onClock<Result>(clock: VirtualClock, action: () => Result): Result {
    const outer = this.#clock;
    this.#clock = clock;
    try {
      return action();
    } finally {
      this.#clock = outer;
    }
  }

  newId(prefix: string, length?: number): string {
    return this.#surroundings.ids.next(prefix, length);
  }

  /** Set when the simulator was given its keys. */
  get webhookSecret(): string | undefined {
    return this.#surroundings.keys?.webhookSecret;
  }

  pageUrl(path: string): string {
    return `${this.#surroundings.origin()}${path}`;
  }

  /** Names the request in the events that `action` causes. */
  during<Result>(request: Event['request'], action: () => Result): Result {
    const outer = this.#request;
    this.#request = request;
    try {
      return action();
    } finally {
      this.#request = outer;
    }
  }

  store<Name extends ObjectName>(objectName: Name): Collection<ObjectOf<Name>> {
    let collection = this.#collections.get(objectName);
    if (!collection) {
      collection = new Collection(objectName, RESOURCES_BY_OBJECT.get(objectName)?.indexes ?? []);
      this.#collections.set(objectName, collection);
    }
    return collection as Collection<ObjectOf<Name>>;
  }

  add<Stored extends StoredObject>(object: Stored, topic?: string): Stored {
    this.store(object.object).add(object, typeof object.created === 'number' ? object.created : this.now());
    if (topic) this.emit(topic, object);
    return object;
  }

  /** Undefined changes nothing. A `….updated` event is made only if something changed, and says what. */
  update<Stored extends StoredObject>(current: Stored, changes: Partial<Stored>, topic?: string): Stored {
    const omitted = Object.entries(changes).filter(([, value]) => value === undefined);
    const unchanged = Object.fromEntries(omitted.map(([field]) => [field, current[field]]));
    const updated: Stored = { ...current, ...changes, ...unchanged };
    this.store(updated.object).replace(updated);
    if (topic?.endsWith('.updated')) {
      const previous = previousAttributes(current, updated);
      if (Object.keys(previous).length > 0) this.emit(topic, updated, previous);
    } else if (topic) {
      this.emit(topic, updated);
    }
    return updated;
  }

  emit(topic: string, object: StoredObject, previous?: Fields): void {
    this.#surroundings.publish(this, {
      id: this.newId('evt_'),
      object: 'event',
      api_version: CURRENT_VERSION,
      created: Math.floor(this.#surroundings.clock.now() / 1000),
      data: previous ? { object, previous_attributes: previous } : { object },
      livemode: false,
      pending_webhooks: 0,
      request: this.#request,
      type: topic,
    });
    for (const { reactions } of RESOURCES) reactions?.[topic]?.(this, object.id);
  }

  /** Books money that moved because of `cause`, a charge or a refund. */
  book(kind: LedgerEntry['kind'], cause: StoredObject & { currency: string }, amountMinor: number): void {
    const { ledger, clock } = this.#surroundings;
    const { id: reference, currency } = cause;
    ledger.record({ kind, subject: subjectOf(cause), reference, amountMinor, currency, at: clock.now() });
  }
}

export function subjectOf(object: ApiObject): string {
  return RESOURCES_BY_OBJECT.get(object.object)?.subject?.(object) ?? object.id;
}

/** The old values of what changed. Within a nested object too, only what changed; null for what is new. */
function previousAttributes(before: Fields, after: Fields): Fields {
  const previous = new Map<string, unknown>();
  for (const field of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, current] = [before, after].map((side) => (Object.hasOwn(side, field) ? side[field] : null));
    if (isDeepStrictEqual(old, current)) continue;
    previous.set(field, isObject(old) && isObject(current) ? previousAttributes(old, current) : old);
  }
  return Object.fromEntries(previous);
}
