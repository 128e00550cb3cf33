import { APICallError } from 'ai';
import { z } from 'zod';
import { codeOf } from '../../support/errors.js';
import { parseJson } from '../../support/json.js';
import { clip } from '../../support/text.js';
import type { Endpoint } from '../endpoint.js';
import { REDACTED } from '../keys.js';
import { objectOf, stringOf } from '../loose-json.js';

export class SilenceError extends Error {
  override readonly name = 'SilenceError';

  constructor(silenceMs: number) {
    super(`no output for ${Math.ceil(silenceMs / 1000)} s`);
  }
}

/** An answer that is not a success, to a request made without the SDK. */
export class StatusError extends Error {
  override readonly name = 'StatusError';
  readonly status: number;
  readonly body: string;
  readonly headers: Record<string, string>;

  constructor(status: number, body: string, headers: Record<string, string>) {
    super(stringOf(objectOf(objectOf(parseJson(body)).error).message) || body);
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}

export type FailureKind =
  | 'outage'
  | 'silence'
  | 'unreachable'
  | 'context-full'
  | 'key-refused'
  | 'no-credit'
  | 'not-found'
  | 'request-refused';

export interface Failure {
  kind: FailureKind;
  status: number | undefined;
  /** One line in the provider's words, free of the key. */
  description: string;
  /** The wait that the provider asked for. */
  retryAfterMs: number | undefined;
}

/** No status code says this, so it takes each server's wording. */
const CONTEXT_FULL = new RegExp(
  [
    'context[ _](length|window|size|limit)',
    'prompt is too long',
    'input is too long',
    'input token count.*exceeds',
    'maximum (prompt|model) length',
    'request_too_large',
  ].join('|'),
  'i',
);

// Providers quote a bad request in their message, so these match only where a request cannot put its own words.
/** Google answers a bad key with 400. */
const KEY_INVALID = /"reason":\s*"API_KEY_INVALID"/;
/** OpenAI answers an empty account with 429, and Anthropic with 400. */
const NO_CREDIT =
  /"(code|type)":\s*"insufficient_quota"|^Your credit balance is too low|^You have reached your specified (\w+ )?API usage limits/;

/** How an error in the middle of a stream says that the request itself was at fault. */
const BAD_REQUEST = /"(invalid_request_error|invalid_prompt|invalid_image\w*|\w+_policy(_violation)?)"/;
const PASSING_TROUBLE = /rate.?limit|overloaded|server_error/i;

const UNREACHABLE_CODES = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'EHOSTUNREACH', 'ENETUNREACH'];
const RETRYABLE_CLIENT_STATUSES = [408, 409, 429];
const MAX_CAUSES = 4;

/** An error in the middle of a stream is the provider's own JSON, where a numeric code stands for the status. */
const streamErrorSchema = z.object({
  message: z.string().optional().catch(undefined),
  statusCode: z.number().optional().catch(undefined),
  code: z.number().min(400).max(599).optional().catch(undefined),
});

/** Says what a failed model call means. */
export function diagnose(error: unknown, { key }: Endpoint): Failure {
  const { status, message, body, headers } = readError(error);
  const withoutKey = key ? message.replaceAll(key, REDACTED) : message;
  const words = clip(withoutKey.replace(/\s+/g, ' ').trim(), 300);
  return {
    kind: kindOf(error, status, `${message} ${body}`),
    status,
    description: status === undefined ? words : `HTTP ${status}: ${words}`,
    retryAfterMs: requestedWaitMs(headers, body),
  };
}

interface ErrorFacts {
  status: number | undefined;
  message: string;
  body: string;
  headers: Record<string, string>;
}

function readError(error: unknown): ErrorFacts {
  if (error instanceof StatusError) return error;
  if (APICallError.isInstance(error) && (error.statusCode ?? 0) >= 300) {
    const body = error.responseBody ?? '';
    // The SDK falls back on the status text when the body is not in the provider's usual shape.
    const message = error.data === undefined && body ? body : error.message;
    return { status: error.statusCode, message, body, headers: error.responseHeaders ?? {} };
  }
  if (error instanceof Error) {
    const message = causesOf(error).findLast((cause) => cause.message)?.message ?? error.name;
    return { status: undefined, message, body: '', headers: {} };
  }
  const body = JSON.stringify(error) ?? '';
  const fields = streamErrorSchema.safeParse(error).data;
  const impliedStatus = BAD_REQUEST.test(body) && !PASSING_TROUBLE.test(body) ? 400 : undefined;
  const status = fields?.statusCode ?? fields?.code ?? impliedStatus;
  return { status, message: fields?.message ?? body, body, headers: {} };
}

function kindOf(error: unknown, status: number | undefined, text: string): FailureKind {
  if (error instanceof SilenceError) return 'silence';
  if (causesOf(error).some((cause) => UNREACHABLE_CODES.includes(codeOf(cause) ?? ''))) return 'unreachable';
  if (status === 401 || status === 403 || KEY_INVALID.test(text)) return 'key-refused';
  if (status === 402 || NO_CREDIT.test(text)) return 'no-credit';
  if (status === 404) return 'not-found';
  if (status !== undefined && RETRYABLE_CLIENT_STATUSES.includes(status)) return 'outage';
  if (CONTEXT_FULL.test(text)) return 'context-full';
  return status === undefined || status >= 500 ? 'outage' : 'request-refused';
}

function causesOf(error: unknown): Error[] {
  const causes: Error[] = [];
  for (let cause = error; cause instanceof Error && causes.length < MAX_CAUSES; cause = cause.cause) {
    causes.push(cause);
  }
  return causes;
}

function requestedWaitMs(headers: Record<string, string>, body: string): number | undefined {
  const decimal = /^\d+(\.\d+)?$/;
  const { 'retry-after-ms': milliseconds = '', 'retry-after': retryAfter = '' } = headers;
  if (decimal.test(milliseconds)) return Number(milliseconds);
  if (decimal.test(retryAfter)) return Number(retryAfter) * 1000;
  const dateMs = retryAfter.endsWith('GMT') ? Date.parse(retryAfter) : Number.NaN;
  if (!Number.isNaN(dateMs)) return Math.max(0, dateMs - Date.now());
  // Google puts it in the body.
  const seconds = /"retryDelay":\s*"(\d+(?:\.\d+)?)s"/.exec(body)?.[1];
  return seconds === undefined ? undefined : Number(seconds) * 1000;
}
