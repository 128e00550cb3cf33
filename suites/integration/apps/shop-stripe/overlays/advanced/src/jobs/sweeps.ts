// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { now } from '../clock.ts';
import { numberSetting } from '../config.ts';
import { getOrder } from '../orders/order.ts';
import { listLiveAttempts, markAttemptChecked } from '../payments/attempts.ts';
import { closeAttempt } from '../payments/close.ts';
import { listOpenRefunds, markRefundChecked } from '../payments/refund-records.ts';
import { followUpRefund } from '../payments/refund-sending.ts';
import { syncAttempt } from '../payments/sync.ts';
import { forEachIndependently } from './for-each.ts';

const pollIntervalMs = numberSetting('PAYMENT_POLL_INTERVAL_MS', 60_000);

/** Finds payments whose webhook was lost, and expires sessions that their order no longer needs. */
export async function sweepPayments(): Promise<void> {
  await forEachIndependently(listLiveAttempts(now() - pollIntervalMs), async (attempt) => {
    const isWanted = getOrder(attempt.orderNumber).status === 'awaiting_payment';
    if (isWanted) await syncAttempt(attempt);
    else await closeAttempt(attempt);
    markAttemptChecked(attempt.id, now());
  });
}

export async function sweepRefunds(): Promise<void> {
  await forEachIndependently(listOpenRefunds(now() - pollIntervalMs), async (refund) => {
    await followUpRefund(refund);
    markRefundChecked(refund.id, now());
  });
}
