// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { TradeReport } from '../alipay/trade-report.ts';
import { run, transaction } from '../database.ts';
import { fulfilOrder } from '../orders/lifecycle.ts';
import { getOrder } from '../orders/order.ts';
import { queueReturnIfOwed, updateBooks } from '../refunds/books.ts';
import { getPayment, offeredAmounts, type Payment, type PaymentStatus } from './payment.ts';

export function fitsPayment(report: TradeReport, paymentId: number): boolean {
  return offeredAmounts(paymentId).includes(report.amountFen);
}

/**
 * The one place where Alipay's word about a trade changes an order. The report must fit the payment.
 * Every step only moves forward, so repeated and late reports do no harm.
 */
export function applyTradeReport(paymentId: number, report: TradeReport): void {
  if (report.state === 'closed') recordClosed(paymentId);
  if (report.state !== 'paid') return;

  transaction(() => {
    // Read here, because anything may have happened while the caller waited for Alipay.
    const payment = getPayment(paymentId);
    if (payment.status === 'open' || payment.status === 'closed') recordPaid(payment, report);
    updateBooks(paymentId, report.refundedFen);
    queueReturnIfOwed(paymentId);
  });
}

export function recordClosed(paymentId: number): void {
  transaction(() => {
    run("UPDATE payments SET status = 'closed' WHERE id = ? AND status = 'open'", paymentId);
  });
}

function recordPaid(payment: Payment, report: TradeReport): void {
  const order = getOrder(payment.orderNumber);
  // Being past its time is no obstacle: until the order is cancelled, it still holds its stock.
  const buysOrder =
    order.status === 'awaiting_payment' &&
    report.amountFen === order.totalFen &&
    report.refundedFen < report.amountFen;
  const status: PaymentStatus = buysOrder ? 'accepted' : 'unwanted';

  const sql = 'UPDATE payments SET status = ?, trade_no = ?, paid_fen = ? WHERE id = ?';
  run(sql, status, report.tradeNo, report.amountFen, payment.id);
  if (buysOrder) fulfilOrder(order.id, report.amountFen);
}
