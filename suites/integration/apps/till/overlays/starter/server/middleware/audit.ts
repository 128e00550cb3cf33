import type { RequestHandler } from 'express';
import { auditLog } from '../repositories/audit-log.ts';
import { staff } from '../repositories/staff.ts';
import { tokenIn } from './identity.ts';

function masked(key: string, value: unknown): unknown {
  return key === 'pin' ? '****' : value;
}

/** Keeps every request that could change something, for when a drawer is short. */
export const audit: RequestHandler = (request, _response, next) => {
  if (request.method !== 'GET') {
    auditLog.add({
      badge: staff.withToken(tokenIn(request))?.badge ?? null,
      request: `${request.method} ${request.originalUrl}`,
      body: JSON.stringify(request.body ?? {}, masked),
    });
  }
  next();
};
