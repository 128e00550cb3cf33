// Parameters that several resources share.
import { parseWebUrl } from '../../../support/web-url.js';
import { invalidRequest } from './errors.js';
import {
  clearable,
  type Field,
  group,
  integer,
  mapOf,
  matching,
  oneOf,
  refine,
  required,
  text,
} from './schema.js';

export type Metadata = Record<string, string>;
type MetadataChanges = Record<string, string | null> | null;

export interface Address {
  city: string | null;
  country: string | null;
  line1: string | null;
  line2: string | null;
  postal_code: string | null;
  state: string | null;
}

const MAX_METADATA_KEYS = 50;

export const NO_ADDRESS: Address = {
  city: null,
  country: null,
  line1: null,
  line2: null,
  postal_code: null,
  state: null,
};

export const clearableText = clearable(text());
export const timestamp = integer(0);
export const email = matching(/^[^\s@]+@[^\s@]+$/, 'an email address', 'email_invalid');
export const statementDescriptor = text(22);
export const taxBehavior = oneOf(['exclusive', 'inclusive', 'unspecified']);
export const chosenId = matching(
  /^[\w.-]{1,200}$/,
  'up to 200 letters, digits, dots, hyphens and underscores',
);
export const metadata: Field<MetadataChanges> = clearable(mapOf(text(40), clearable(text(500))));

export const webUrl = refine(text(), (value, param) => {
  if (parseWebUrl(value)) return value;
  throw invalidRequest(`${param} must be an absolute http or https URL.`, { code: 'url_invalid', param });
});

export const address = refine(
  group({
    city: clearableText,
    country: clearableText,
    line1: clearableText,
    line2: clearableText,
    postal_code: clearableText,
    state: clearableText,
  }),
  (given): Address => ({ ...NO_ADDRESS, ...given }),
);

export const shipping = refine(
  group({
    address: required(address),
    name: required(text()),
    carrier: clearableText,
    phone: clearableText,
    tracking_number: clearableText,
  }),
  (given) => ({ carrier: null, phone: null, tracking_number: null, ...given }),
);

/** An empty value drops its key, and an empty `metadata` drops them all. */
export function mergeMetadata(changes: MetadataChanges | undefined, current: Metadata = {}): Metadata {
  if (changes === undefined) return current;
  if (changes === null) return {};
  const merged = Object.entries({ ...current, ...changes });
  const kept = merged.filter((entry): entry is [string, string] => entry[1] !== null);
  if (kept.length > MAX_METADATA_KEYS) {
    throw invalidRequest(`metadata may have at most ${MAX_METADATA_KEYS} keys.`, { param: 'metadata' });
  }
  return Object.fromEntries(kept);
}
