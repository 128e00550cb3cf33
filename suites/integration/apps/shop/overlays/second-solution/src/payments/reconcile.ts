// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { closeTrade, queryTrade } from '../alipay/trade-calls.ts';
import type { TradeReport } from '../alipay/trade-report.ts';
import { tryAlipay, UnknownResultError } from '../alipay/unknown-result.ts';
import { MINUTE_MS, now } from '../clock.ts';
import { getOrder, isOpen } from '../orders/order.ts';
import { findPaymentOf, type Payment } from './payment.ts';
import { applyTradeReport, fitsPayment, recordClosed } from './settle.ts';

// Alipay's clock decides when a link dies, and it may be behind ours.
const CLOCK_MARGIN_MS = MINUTE_MS;

/** Records what became of the trade, and closes it if paying it would no longer buy the order. */
export async function reconcilePayment(payment: Payment): Promise<void> {
  const report = await queryAndRecord(payment);
  if (report?.state !== 'waiting') return;

  const order = getOrder(payment.orderNumber);
  if (!isOpen(order) || report.amountFen !== order.totalFen) await closePayment(payment);
}

/** Says whether Alipay gave an answer, or there was nothing to ask. */
export async function reconcileOpenPayment(orderId: number): Promise<boolean> {
  const payment = findPaymentOf(orderId, 'open');
  if (!payment) return true;
  return tryAlipay(() => reconcilePayment(payment));
}

/** A link that nobody has opened cannot be closed. It stays `open`, so that the jobs keep watching it. */
export async function closePayment(payment: Payment): Promise<void> {
  const result = await closeTrade(payment.outTradeNo);
  if (result === 'closed') recordClosed(payment.id);
  if (result !== 'not_waiting') return;

  const report = await queryAndRecord(payment);
  if (!report || report.state === 'waiting') {
    throw new UnknownResultError(`The close and the query of ${payment.outTradeNo} disagree.`);
  }
}

async function queryAndRecord(payment: Payment): Promise<TradeReport | undefined> {
  // Taken before the call: only a query made after the deadline proves that a link is dead.
  const askedAt = now();
  const report = await queryTrade(payment.outTradeNo);
  if (report === 'not_opened') {
    if (askedAt >= payment.expiresAt + CLOCK_MARGIN_MS) recordClosed(payment.id);
    return undefined;
  }
  if (!fitsPayment(report, payment.id)) {
    throw new UnknownResultError(`${payment.outTradeNo} is reported with an amount that we never asked for.`);
  }
  applyTradeReport(payment.id, report);
  return report;
}
