// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { run, transaction } from '../database.ts';
import { HttpError } from '../http-error.ts';
import { formatYuan } from '../money.ts';
import { findPaymentOf, type Payment } from '../payments/payment.ts';
import { refundableFen } from './books.ts';
import { createRefund, findRefundByRequest, getRefund, type Refund } from './refund.ts';
import { settleRefund } from './settle.ts';

export interface RefundRequest {
  amountFen: number;
  requestId: string;
  reason: string;
}

/** Returns a refund that is made or under way, and throws for one that is refused. */
export async function requestRefund(orderId: number, request: RefundRequest): Promise<Refund> {
  const refundId = transaction(() => reserveRefund(orderId, request));
  try {
    await settleRefund(refundId);
  } catch (error) {
    // The refund is stored and the jobs will finish it. An error would invite staff to make a second one.
    console.error(`The refund ${refundId} was left for the jobs:`, error);
  }

  const refund = getRefund(refundId);
  if (refund.status === 'refused') {
    throw new HttpError(409, `Alipay refused the refund (${refund.refusalCode}).`);
  }
  return refund;
}

// Stored before Alipay is called, so that the number survives a crash and the amount cannot be spent twice.
function reserveRefund(orderId: number, request: RefundRequest): number {
  const payment = findPaymentOf(orderId, 'accepted');
  if (!payment) throw new HttpError(409, 'This order was not paid through Alipay.');

  const earlier = findRefundByRequest(payment.id, request.requestId);
  if (!earlier) {
    requireRefundable(payment, request.amountFen);
    return createRefund({ paymentId: payment.id, origin: 'staff', ...request }).id;
  }

  if (earlier.amountFen !== request.amountFen) {
    throw new HttpError(409, 'This requestId belongs to a refund of another amount. Reload the page.');
  }
  if (earlier.status === 'refused') {
    // The refusal released the amount, and other refunds may have used it since.
    requireRefundable(payment, request.amountFen);
    run("UPDATE refunds SET status = 'pending', refusal_code = NULL WHERE id = ?", earlier.id);
  }
  return earlier.id;
}

function requireRefundable(payment: Payment, amountFen: number): void {
  const leftFen = Math.max(refundableFen(payment), 0);
  if (amountFen > leftFen) throw new HttpError(409, `Only ¥${formatYuan(leftFen)} is left to refund.`);
}
