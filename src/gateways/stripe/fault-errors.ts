// Stripe's errors for the faults that every simulator has.
import type { Refusal } from '../core/answer.js';
import type { CallScript } from '../core/faulty-call.js';
import { DECLINES } from './payments/test-cards.js';
import { ApiError, cardError, invalidRequest } from './wire/errors.js';

export const UNKNOWN_RESULTS: CallScript['unknownResults'] = {
  unavailable: { ok: false, code: 'unavailable', message: 'The service is unavailable for now.' },
  'system-error': {
    ok: false,
    code: 'system-error',
    message: 'Something went wrong. The result is unknown.',
  },
};

/** The error for a refusal that a fault made up. Its code decides the status and the type. */
export function faultError({ code, message }: Refusal): ApiError {
  if (code === 'unavailable') return new ApiError(503, { type: 'api_error', message });
  if (code === 'system-error') return new ApiError(500, { type: 'api_error', message });
  if (code === 'rate_limit' || code === 'lock_timeout') return invalidRequest(message, { code }, 429);
  if (code === 'api_key_expired') return invalidRequest(message, { code }, 401);
  if (code === 'resource_missing') return invalidRequest(message, { code }, 404);
  const decline = Object.values(DECLINES).find((known) => known.code === code || known.decline_code === code);
  return decline ? cardError(decline) : invalidRequest(message, { code });
}
