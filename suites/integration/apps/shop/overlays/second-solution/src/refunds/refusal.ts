// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { run, transaction } from '../database.ts';
import { getPayment } from '../payments/payment.ts';
import { queueReturnIfOwed } from './books.ts';
import type { Refund } from './refund.ts';

/** Takes the refund as it was before the call, because a refused call adds no doubt of its own. */
export function recordRefusal(refund: Refund, code: string): void {
  console.warn(`Alipay refused the refund ${refund.outRequestNo} of ${refund.outTradeNo} with ${code}.`);
  transaction(() => {
    const status: Refund['status'] = shouldKeepTrying(refund, code) ? 'pending' : 'refused';
    run(
      "UPDATE refunds SET status = ?, refusal_code = ?, in_doubt_until = ? WHERE id = ? AND status = 'pending'",
      status,
      code,
      refund.inDoubtUntil,
      refund.id,
    );
    queueReturnIfOwed(refund.paymentId);
  });
}

function shouldKeepTrying(refund: Refund, code: string): boolean {
  if (refund.origin === 'automatic') {
    // The money is not ours to keep. Give up only if some of it has gone back another way.
    const payment = getPayment(refund.paymentId);
    return refund.amountFen <= payment.paidFen - payment.refundedFen;
  }
  // Staff were told that this refund is under way, and a low balance passes.
  return refund.inDoubtUntil !== null && code === 'ACQ.SELLER_BALANCE_NOT_ENOUGH';
}
