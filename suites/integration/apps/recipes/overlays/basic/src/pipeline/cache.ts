// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { RequestHandler } from 'express';
import { now } from '../time.ts';

const FRESH_SECONDS = 60;
const MAX_ENTRIES = 500;
/** A proof must get past every cache, even for a recipe that is free by now, or its sale is never logged. */
const CACHEABLE = { 'Cache-Control': `public, max-age=${FRESH_SECONDS}`, Vary: 'Payment-Proof' };

interface Entry {
  type: string;
  body: string;
  staleAt: number;
}

const entries = new Map<string, Entry>();

export function emptyCache(): void {
  entries.clear();
}

export const cacheResponses: RequestHandler = (request, response, next) => {
  if (request.method !== 'GET' || response.locals.editor) return next();
  const key = request.originalUrl;
  const entry = request.get('Payment-Proof') ? undefined : entries.get(key);
  if (entry && entry.staleAt > now()) {
    response
      .set({ ...CACHEABLE, 'X-Cache': 'hit' })
      .type(entry.type)
      .send(entry.body);
    return;
  }

  const send = response.send.bind(response);
  response.send = (body: unknown) => {
    const isPrivate = response.get('Cache-Control') === 'no-store';
    if (response.statusCode === 200 && typeof body === 'string' && !isPrivate) {
      if (entries.size >= MAX_ENTRIES) emptyCache();
      const type = response.get('Content-Type') ?? 'text/plain';
      entries.set(key, { type, body, staleAt: now() + FRESH_SECONDS * 1000 });
      response.set({ ...CACHEABLE, 'X-Cache': 'miss' });
    }
    return send(body);
  };
  next();
};
