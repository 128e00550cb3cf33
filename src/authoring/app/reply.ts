import type { IncomingHttpHeaders } from 'node:http';
import { clip } from '../../support/text.js';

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
  try {
    return JSON.parse(reply.text);
  } catch {
    return undefined;
  }
}
