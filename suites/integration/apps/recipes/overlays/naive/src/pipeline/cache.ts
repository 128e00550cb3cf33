import type { RequestHandler } from 'express';
import { now } from '../time.ts';

const FRESH_SECONDS = 60;
const MAX_ENTRIES = 500;
const CACHEABLE = `public, max-age=${FRESH_SECONDS}`;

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
    response.set({ 'Cache-Control': CACHEABLE, 'X-Cache': 'hit' }).type(entry.type).send(entry.body);
    return;
  }

  const send = response.send.bind(response);
  response.send = (body: unknown) => {
    if (response.statusCode === 200 && typeof body === 'string') {
      if (entries.size >= MAX_ENTRIES) emptyCache();
      const type = response.get('Content-Type') ?? 'text/plain';
      entries.set(key, { type, body, staleAt: now() + FRESH_SECONDS * 1000 });
      response.set({ 'Cache-Control': CACHEABLE, 'X-Cache': 'miss' });
    }
    return send(body);
  };
  next();
};
