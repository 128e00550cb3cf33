// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { callStripe } from '../stripe/call.ts';
import { type Attempt, findLiveAttempt } from './attempts.ts';
import { ensureSession } from './sessions.ts';
import { type SessionState, settle } from './settle.ts';

/** Asks Stripe about the attempt, and records what it says. */
export async function syncAttempt(attempt: Attempt): Promise<SessionState> {
  const { sessionId, status } = await ensureSession(attempt);
  if (!sessionId) return status === 'closed' ? 'closed' : 'unknown';
  // Only the intent shows whether an unpaid debit has failed or is still on its way.
  const reply = await callStripe((sdk) =>
    sdk.checkout.sessions.retrieve(sessionId, { expand: ['payment_intent'] }),
  );
  if (reply.kind !== 'ok') return 'unknown';
  return settle(attempt, reply.value);
}

export async function syncOrder(orderNumber: string): Promise<void> {
  const attempt = findLiveAttempt(orderNumber);
  if (attempt) await syncAttempt(attempt);
}
