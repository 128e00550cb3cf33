import { setTimeout as delay } from 'node:timers/promises';
import { Fault, messageOf } from '../../../support/errors.js';
import { packageVersion } from '../../../support/paths.js';
import { plural } from '../../../support/text.js';
import type { ToolContext } from '../tools/tool.js';

/** The bounds for one search or one page. */
export interface Patience {
  retries: number;
  /** Doubles with each retry. */
  firstBackoffMs: number;
  requestTimeoutMs: number;
}

/** The waits add up to over a minute, which outlasts a rate limit that is counted by the minute. */
export const DEFAULT_PATIENCE: Patience = { retries: 5, firstBackoffMs: 2000, requestTimeoutMs: 45_000 };

const MAX_RESPONSE_BYTES = 4 * 1024 * 1024;

/** A failure of the service that may pass. Any other error is final. */
export class Outage extends Error {}

export interface ServiceRequest<Result> {
  service: string;
  url: string;
  headers: Record<string, string>;
  body: string;
  /** Throws an `Outage`, a `Fault`, or an error for the model. */
  interpret(status: number, body: string): Result;
}

/** Waits out an outage, off the agent's clock, and turns one that lasts into a fault. */
export async function callService<Result>(
  request: ServiceRequest<Result>,
  patience: Patience,
  { job, clock }: ToolContext,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    const startedMs = performance.now();
    try {
      const { status, body } = await post(request, patience.requestTimeoutMs, job.signal);
      return request.interpret(status, body);
    } catch (error) {
      job.signal.throwIfAborted();
      if (!(error instanceof Outage)) throw error;
      if (attempt > patience.retries) {
        const summary = `Gave up on ${request.service} after ${plural(attempt, 'request')} (${error.message}).`;
        throw new Fault('docs', `${summary} Try again later, or use --docs offline.`);
      }
      job.notify(`${request.service} failed (${error.message}). Retry ${attempt} of ${patience.retries}.`);
    }
    await delay(patience.firstBackoffMs * 2 ** (attempt - 1), undefined, { signal: job.signal });
    clock.refund(performance.now() - startedMs);
  }
}

async function post(
  { url, headers, body }: ServiceRequest<unknown>,
  timeoutMs: number,
  interrupt: AbortSignal,
): Promise<{ status: number; body: string }> {
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'user-agent': `paygym/${packageVersion}`, ...headers },
      body,
      // Following one would take the request to a host that nobody chose.
      redirect: 'manual',
      signal: AbortSignal.any([interrupt, timeout]),
    });
    const text = await readBounded(response);
    if (text !== undefined) return { status: response.status, body: text };
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new Outage(timeout.aborted ? `no answer in ${timeoutMs / 1000} s` : messageOf(cause));
  }
  throw new Error(`the answer is larger than ${MAX_RESPONSE_BYTES} bytes.`);
}

/** Undefined when the body is too large. */
async function readBounded(response: Response): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_RESPONSE_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
