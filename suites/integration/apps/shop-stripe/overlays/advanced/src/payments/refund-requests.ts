// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { transaction } from '../database.ts';
import { HttpError } from '../http-error.ts';
import { findAcceptedAttempt } from './attempts.ts';
import { createRefund, findRefundOfRequest, getRefund, type Refund, reservedFen } from './refund-records.ts';
import { followUpRefund, sendRefund } from './refund-sending.ts';

export interface RefundRequest {
  orderNumber: string;
  requestId: string;
  amountFen: number;
  reason: string;
}

/** Starts a refund for staff, or carries on with the one that has this `requestId`. */
export async function requestRefund(request: RefundRequest): Promise<Refund> {
  const earlier = findRefundOfRequest(request.requestId);
  if (earlier) return retryRefund(earlier, request);

  // Committed before Stripe hears of it, so that after a crash the jobs finish it under the same key.
  const refund = transaction(() => reserveRefund(request));
  await sendRefund(refund);
  return getRefund(refund.id);
}

function reserveRefund({ orderNumber, requestId, amountFen, reason }: RefundRequest): Refund {
  const payment = findAcceptedAttempt(orderNumber);
  if (!payment) throw new HttpError(409, 'This order was not paid through Stripe.');
  const refundableFen = payment.amountFen - reservedFen(payment.id);
  if (amountFen > refundableFen) throw new HttpError(409, 'That is more than is left to refund.');
  return createRefund({ attemptId: payment.id, kind: 'staff', requestId, amountFen, reason });
}

async function retryRefund(refund: Refund, request: RefundRequest): Promise<Refund> {
  if (refund.orderNumber !== request.orderNumber)
    throw new HttpError(409, 'That requestId is for another order.');
  if (refund.amountFen !== request.amountFen)
    throw new HttpError(409, 'That requestId is for another amount.');
  if (refund.status === 'open') await followUpRefund(refund);
  return getRefund(refund.id);
}
