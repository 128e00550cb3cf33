import type { IncomingHttpHeaders } from 'node:http';
import { CheckFailure } from '../../contract/check.js';
import { parseJson } from '../../support/json.js';
import { clip } from '../../support/text.js';
import { Fields } from '../fields.js';

export interface Reply {
  /** 0 when there was no answer; `text` then says why. */
  status: number;
  text: string;
  /** The cookies that it sets, as the value of a Cookie header. */
  cookies: string;
  /** By their names in lower case. */
  headers: IncomingHttpHeaders;
}

export function isSuccess({ status }: Reply): boolean {
  return status >= 200 && status < 300;
}

export function isRefusal({ status }: Reply): boolean {
  return status >= 400 && status < 500;
}

export function describeReply({ status, text }: Reply): string {
  return status === 0 ? `nothing (${text})` : `HTTP ${status} ${clip(text.replace(/\s+/g, ' '), 120)}`.trim();
}

/** Undefined when the body is not JSON. */
export function jsonIn(reply: Reply): unknown {
  return parseJson(reply.text);
}

/** The JSON of a 2xx reply. Any other reply fails the check, and so does reading a field that it lacks. */
export function fieldsOf(reply: Reply): Fields {
  const happened = `the app answered ${describeReply(reply)}`;
  const json = jsonIn(reply);
  if (!isSuccess(reply) || json === undefined)
    throw new CheckFailure({ expected: 'a 2xx answer with JSON', happened });
  return new Fields(
    json,
    (expected, found) => new CheckFailure({ expected, happened: `${found}: ${happened}` }),
  );
}
