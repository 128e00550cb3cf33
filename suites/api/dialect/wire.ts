// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export type Json = string | number | boolean | null | Json[] | JsonObject;
export interface JsonObject {
  [name: string]: Json;
}

export type HeaderValues = Record<string, string>;

export interface WireRequest {
  method: string;
  /** The path and query, exactly as sent. */
  target: string;
  body: string;
  /** Empty when the header is absent. */
  header(name: string): string;
}

export interface WireResponse {
  status: number;
  headers: HeaderValues;
  body: JsonObject;
}

export const BODY_LIMIT_BYTES = 64 * 1024;

export type RefusalKind =
  'invalid' | 'unauthenticated' | 'declined' | 'notFound' | 'conflict' | 'unavailable';

/** Ends a request with an error, which the dialect's error convention then puts on the wire. */
export class Refusal extends Error {
  readonly kind: RefusalKind;

  constructor(kind: RefusalKind, message: string) {
    super(message);
    this.kind = kind;
  }
}
