import { randomUUID } from 'node:crypto';
import { alipay } from '../alipay/sdk.ts';
import { Problem } from '../problem.ts';
import { alipayPayments } from '../repositories/alipay-payments.ts';
import { type NewTender, tenders } from '../repositories/tenders.ts';
import type { Bill } from './bill.ts';
import { requireBalance } from './guards.ts';
import { bookRefund, requireRefundable } from './refunding.ts';
import { bookTender } from './tendering.ts';
import { voidBill } from './voiding.ts';

function addTender(bill: Bill, amountFen: number): NewTender {
  const tender: NewTender = { billId: bill.id, shiftId: bill.shiftId, method: 'alipay', amountFen };
  tenders.add(tender, 'taken');
  return tender;
}

function markPaid(bill: Bill, paymentId: number, yuan: string): void {
  alipayPayments.setStatus(paymentId, 'paid');
  bookTender(addTender(bill, Math.round(Number(yuan) * 100)));
}

export async function charge(bill: Bill, authCode: string): Promise<void> {
  requireBalance(bill);
  const outTradeNo = `${bill.ref}_${randomUUID().slice(0, 8)}`;
  const result = await alipay.exec('alipay.trade.pay', {
    bizContent: {
      outTradeNo,
      authCode,
      scene: 'bar_code',
      totalAmount: (bill.balanceFen / 100).toFixed(2),
      subject: 'Lantern Lane Grocers',
    },
  });
  if (result.code !== '10000' && result.code !== '10003') {
    throw new Problem(402, `Alipay did not take the payment (${result.subMsg}). Scan again.`);
  }
  const paymentId = alipayPayments.add(bill.id, outTradeNo, authCode);
  if (result.code === '10000') markPaid(bill, paymentId, result.buyerPayAmount);
}

export async function check(bill: Bill): Promise<void> {
  const payment = alipayPayments.latest(bill.id);
  if (payment?.status !== 'waiting') return;
  const result = await alipay.exec('alipay.trade.query', { bizContent: { outTradeNo: payment.outTradeNo } });
  if (result.tradeStatus === 'TRADE_SUCCESS') markPaid(bill, payment.id, result.buyerPayAmount);
  else if (result.tradeStatus !== 'WAIT_BUYER_PAY') voidBill(bill.id);
}

export async function stop(bill: Bill): Promise<void> {
  const payment = alipayPayments.latest(bill.id);
  if (!payment) return;
  await alipay.exec('alipay.trade.cancel', { bizContent: { outTradeNo: payment.outTradeNo } });
  alipayPayments.setStatus(payment.id, 'stopped');
}

/** Keeps the queue moving when the shop's line is slow. */
export function acceptOnSight(bill: Bill): void {
  requireBalance(bill);
  bookTender(addTender(bill, bill.balanceFen));
}

export async function refund(bill: Bill, yuan: string, reason: string): Promise<void> {
  const amountFen = Math.round(Number(yuan) * 100);
  requireRefundable(bill, amountFen);
  const payment = alipayPayments.latest(bill.id);
  if (!payment) throw new Problem(409, 'This bill was not paid with Alipay.');
  const result = await alipay.exec('alipay.trade.refund', {
    bizContent: {
      outTradeNo: payment.outTradeNo,
      outRequestNo: randomUUID(),
      refundAmount: yuan,
      refundReason: reason,
    },
  });
  if (result.code !== '10000') throw new Problem(502, `Alipay did not make the refund (${result.subMsg}).`);
  bookRefund(addTender(bill, -amountFen));
}
