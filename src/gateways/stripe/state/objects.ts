import type { ObjectName } from '../resources/table.js';
import type { Route } from '../wire/route.js';
import type { Account } from './account.js';

/** The key of state that the API does not show: JSON leaves symbols out, while copies keep them. */
export const HIDDEN: unique symbol = Symbol('hidden');

/**
 * An object as the current API version shows it. Its type names only the fields that the simulator reads.
 * It is replaced rather than changed, so events and idempotent replays can share it without a copy.
 */
export interface ApiObject {
  readonly id: string;
  readonly object: string;
  readonly [field: string]: unknown;
  readonly [HIDDEN]?: object;
}

export interface List<Item> {
  object: 'list';
  data: Item[];
  has_more: boolean;
  url: string;
}

export type IndexValue = string | boolean | null | undefined;

/** A field that `expand` can fill in. */
export interface Link<Owner = ApiObject> {
  /** What the field's id, or its list, refers to. */
  to?: ObjectName;
  isList?: boolean;
  /** For a field that is absent unless expanded. */
  load?(owner: Owner, account: Account): unknown;
}

/** Links to objects that are not simulated. Expanding one is accepted, and leaves the field as it is. */
export function emptyLinks(...fields: string[]): Record<string, Link> {
  return Object.fromEntries(fields.map((field) => [field, {}]));
}

/** By the type of an event, which may be another resource's. `id` is that of the event's object. */
export type Reactions = Record<string, (account: Account, id: string) => void>;

export interface Resource<Stored extends ApiObject = ApiObject> {
  /** The first part of its operations' names, such as `charges`. */
  name: string;
  object: ObjectName;
  /** By the last part of the operation's name. */
  routes: Record<string, Route>;
  /** The types of event that it makes. */
  events: readonly string[];
  /** The fields, hidden ones too, that lists can be filtered by without a scan. A dot goes into a nested field. */
  indexes?: readonly string[];
  /** By field. A dot goes into a nested field. */
  links?: Record<string, Link<Stored>>;
  /** Run as soon as the event is made, so they may replace objects that its maker still holds. */
  reactions?: Reactions;
  /** What the journal, the ledger and the outbox file the object under. Default: its id. */
  subject?(object: Stored): string;
}
