// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { first, run, transaction } from '../database.ts';
import { getOrder } from '../orders/order.ts';
import { takeOffQueue } from '../orders/shipments.ts';
import { findAttemptOfPayment } from './attempts.ts';

export function isDisputed(paymentIntent: string): boolean {
  return first('SELECT 1 FROM disputed_payments WHERE payment_intent = ?', paymentIntent) !== undefined;
}

/** Stops the parcel. Only the first report does, so a replacement that staff queue later is left alone. */
export function recordDispute(paymentIntent: string): void {
  transaction(() => {
    if (isDisputed(paymentIntent)) return;
    run('INSERT INTO disputed_payments (payment_intent) VALUES (?)', paymentIntent);
    const attempt = findAttemptOfPayment(paymentIntent);
    if (attempt?.status === 'accepted') takeOffQueue(getOrder(attempt.orderNumber).id, 'withdrawn');
  });
}
