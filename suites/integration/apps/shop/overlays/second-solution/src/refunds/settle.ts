// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { queryRefund, sendRefund } from '../alipay/refund-calls.ts';
import { tryAlipay, UnknownResultError } from '../alipay/unknown-result.ts';
import { DAY_MS, now } from '../clock.ts';
import { run, transaction } from '../database.ts';
import { getPayment } from '../payments/payment.ts';
import { committedFen, recordRefundMade } from './books.ts';
import { getRefund, type Refund } from './refund.ts';
import { recordRefusal } from './refusal.ts';

// Alipay sets no limit on how late it may carry out a call, so this errs on the long side.
const DOUBT_LIFETIME_MS = DAY_MS;

const runningAttempts = new Map<number, Promise<boolean>>();

/** Takes a stored refund as far as Alipay allows. Callers that overlap share one attempt. */
export async function settleRefund(refundId: number): Promise<void> {
  let attempt = runningAttempts.get(refundId);
  if (!attempt) {
    attempt = tryAlipay(() => advance(refundId)).finally(() => runningAttempts.delete(refundId));
    runningAttempts.set(refundId, attempt);
  }
  await attempt;
}

async function advance(refundId: number): Promise<void> {
  const refund = getRefund(refundId);
  if (refund.status === 'made') return;

  const isOurs = refund.origin !== 'outside';
  if (!isOurs || refund.inDoubtUntil !== null) await confirmByQuery(refund);
  if (isOurs && getRefund(refundId).status === 'pending') await send(refund);
}

async function send(refund: Refund): Promise<void> {
  const expectedTotalFen = committedFen(getPayment(refund.paymentId));
  // Written first, because dying during the call leaves its result unknown too.
  transaction(() => {
    run('UPDATE refunds SET in_doubt_until = ? WHERE id = ?', now() + DOUBT_LIFETIME_MS, refund.id);
  });
  const reply = await sendRefund(refund);

  if (reply.kind === 'refusal') {
    // An earlier call may have landed since we last asked, and be the very cause of this refusal.
    if (refund.inDoubtUntil !== null) await confirmByQuery(refund);
    recordRefusal(refund, reply.code);
  } else if (reply.movedMoney && reply.totalRefundedFen === expectedTotalFen) {
    // The reply does not name the refund, so the running total is all that ties it to this one.
    recordRefundMade(refund);
  } else {
    await confirmByQuery(refund);
  }
}

async function confirmByQuery(refund: Refund): Promise<void> {
  const amountFen = await queryRefund(refund);
  if (amountFen === undefined) return;
  if (refund.origin !== 'outside' && amountFen !== refund.amountFen) {
    throw new UnknownResultError(`The refund ${refund.outRequestNo} is reported with another amount.`);
  }
  recordRefundMade({ ...refund, amountFen });
}
