import { clip } from '../../../support/text.js';
import { type ApiError, invalidRequest } from './errors.js';

/** Maps rather than objects, so that no name can reach a prototype. Only a schema tells a list from a map. */
export type Form = Map<string, FormValue>;
export type FormValue = string | Form;

export const MAX_FORM_KIB = 256;
const MAX_DEPTH = 10;
const MAX_PARAMETERS = 5000;
const NESTED_NAME = /^[^[\]]+(\[[^[\]]*\])+$/;

export function formTooLarge(): ApiError {
  return invalidRequest(
    `The request is over the simulator's limit of ${MAX_FORM_KIB} KiB. Send less in one request.`,
    {},
    413,
  );
}

/** Reads `a[b][0]=x` and `a[b][]=x` alike. When a name is repeated, the last value wins. */
export function parseForm(encoded: string): Form {
  const form: Form = new Map();
  const pairs = encoded.split('&', MAX_PARAMETERS + 1);
  if (pairs.length > MAX_PARAMETERS) {
    throw invalidRequest(
      `The request is over the simulator's limit of ${MAX_PARAMETERS} parameters. Send fewer in one request.`,
    );
  }
  for (const pair of pairs) {
    if (pair === '') continue;
    const separator = pair.includes('=') ? pair.indexOf('=') : pair.length;
    const name = decode(pair.slice(0, separator));
    insert(form, name, decode(pair.slice(separator + 1)));
  }
  return form;
}

/** Nested plain data as the SDKs send it: null as an empty value, and undefined not at all. */
export function encodeForm(params: object): string {
  const pairs: string[] = [];
  let length = 0;
  const add = (name: string, value: unknown, depth: number): void => {
    if (depth > MAX_DEPTH) throw tooDeep();
    if (typeof value === 'object' && value !== null) {
      for (const [key, inner] of Object.entries(value)) add(`${name}[${key}]`, inner, depth + 1);
    } else if (value !== undefined) {
      const pair = new URLSearchParams([[name, String(value ?? '')]]).toString();
      // Checked as it grows: a name is repeated for each value under it, so small data can make a vast form.
      length += pair.length;
      if (length > MAX_FORM_KIB * 1024) throw formTooLarge();
      pairs.push(pair);
    }
  };
  for (const [name, value] of Object.entries(params)) add(name, value, 1);
  return pairs.join('&');
}

function decode(encoded: string): string {
  const spaced = encoded.replaceAll('+', ' ');
  if (!spaced.includes('%')) return spaced;
  try {
    return decodeURIComponent(spaced);
  } catch {
    throw invalidRequest(`"${clip(encoded, 80)}" is not percent-encoded UTF-8. Send a literal % as %25.`);
  }
}

function tooDeep(): ApiError {
  return invalidRequest(
    `A parameter is nested deeper than the simulator's limit of ${MAX_DEPTH} levels. Check its brackets.`,
  );
}

function splitName(name: string): string[] {
  if (!name.includes('[') && name !== '') return [name];
  const parts = name.split('[', MAX_DEPTH + 1);
  if (parts.length > MAX_DEPTH) throw tooDeep();
  if (!NESTED_NAME.test(name)) {
    throw invalidRequest(`"${clip(name, 80)}" is not a parameter name. Nest names like this: a[b][0].`);
  }
  return parts.map((part, index) => (index === 0 ? part : part.slice(0, -1)));
}

function insert(form: Form, name: string, value: string): void {
  const keys = splitName(name);
  let parent = form;
  for (const [depth, written] of keys.entries()) {
    const key = written === '' ? implicitIndex(parent, keys.slice(depth + 1)) : written;
    const isLast = depth === keys.length - 1;
    const existing = parent.get(key);
    if (existing !== undefined && isLast !== (typeof existing === 'string')) {
      throw invalidRequest(`${clip(name, 80)} is given both as a value and as a group.`, { param: keys[0] });
    }
    const child = isLast ? value : (existing ?? new Map());
    parent.set(key, child);
    if (typeof child !== 'string') parent = child;
  }
}

/** In `items[][price]`, the last element keeps filling until a name in it comes again. */
function implicitIndex(list: Form, innerKeys: readonly string[]): string {
  const lastIndex = String(list.size - 1);
  let found = list.get(lastIndex);
  if (found === undefined || innerKeys.length === 0) return String(list.size);
  for (const key of innerKeys) {
    if (typeof found === 'string') break;
    found = found.get(key);
    if (found === undefined) return lastIndex;
  }
  return String(list.size);
}
