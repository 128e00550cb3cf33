import type { Criteria } from '../state/collection.js';
import type { ApiObject, Resource } from '../state/objects.js';
import { exclusiveParameters } from '../wire/errors.js';
import { type Call, listRoute, retrieveRoute } from '../wire/route.js';
import { listOf, text, unsimulated } from '../wire/schema.js';

export interface Event extends ApiObject {
  object: 'event';
  data: { object: ApiObject; previous_attributes?: object };
  pending_webhooks: number;
  request: { id: string | null; idempotency_key: string | null };
  type: string;
}

const FILTERS = { type: text(200), types: listOf(text(200), 20), ...unsimulated('delivery_success') };

export const events: Resource<Event> = {
  name: 'events',
  object: 'event',
  events: [],
  indexes: ['type'],
  routes: {
    retrieve: retrieveRoute('/v1/events/:id', 'event'),
    list: listRoute('/v1/events', 'event', FILTERS, wantedTypes),
  },
};

function wantedTypes({ account, params: { type, types } }: Call<typeof FILTERS>): Criteria {
  if (type && types) throw exclusiveParameters('type', 'types');
  if (!type?.includes('*')) return { type: type ?? types };
  const known = account.store('event').indexedValues('type').map(String);
  return { type: known.filter((candidate) => fitsWildcards(candidate, type)) };
}

/** Not a regular expression, which a pattern full of stars could keep busy for ever. */
function fitsWildcards(type: string, pattern: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop() ?? '';
  let position = first.length;
  for (const part of parts) {
    const found = type.indexOf(part, position);
    if (found === -1) return false;
    position = found + part.length;
  }
  return type.startsWith(first) && type.slice(position).endsWith(last);
}
