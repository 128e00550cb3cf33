// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { toStripeAmount } from '../stripe/amounts.ts';
import { callStripe } from '../stripe/call.ts';
import { bookRefund, recordRefusal } from './refund-books.ts';
import type { Refund } from './refund-records.ts';

/** Unless Stripe proves the refund or definitely refuses it, the refund stays open. */
export async function sendRefund(refund: Refund): Promise<void> {
  const params = {
    payment_intent: refund.paymentIntent,
    amount: toStripeAmount(refund.amountFen),
    metadata: { key: refund.idempotencyKey },
  };
  const reply = await callStripe((sdk) =>
    sdk.refunds.create(params, { idempotencyKey: refund.idempotencyKey }),
  );
  if (reply.kind === 'ok') recordStatus(refund, reply.value);
  if (reply.kind === 'refused') recordRefusal(refund.id, reply.reason);
}

/** Finds out what became of an open refund, and sends it again if it did not happen. */
export async function followUpRefund(refund: Refund): Promise<void> {
  // Sending it again would not do alone: Stripe replays its first answer, and forgets the key after a day.
  const reply = await callStripe((sdk) =>
    sdk.refunds
      .list({ payment_intent: refund.paymentIntent, limit: 100 })
      .autoPagingToArray({ limit: 10_000 }),
  );
  if (reply.kind !== 'ok') return;
  const made = reply.value.find(({ metadata }) => metadata?.key === refund.idempotencyKey);
  if (made) recordStatus(refund, made);
  else await sendRefund(refund);
}

function recordStatus(refund: Refund, { status }: Stripe.Refund): void {
  if (status === 'succeeded') bookRefund(refund.id);
  if (status === 'failed' || status === 'canceled') recordRefusal(refund.id, status);
}
