// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Fields } from '../alipay/signatures.ts';
import { readTradeReport } from '../alipay/trade-report.ts';
import { findPaymentByTrade } from '../payments/payment.ts';
import { applyTradeReport, fitsPayment } from '../payments/settle.ts';
import { recordRefundMade } from '../refunds/books.ts';
import { createRefund, findRefundByNumber } from '../refunds/refund.ts';

export type Outcome = 'applied' | 'unknown_trade' | 'unreadable' | 'wrong_amount';

/** Never calls Alipay, so a stalled gateway cannot hold up the inbox. */
export function applyNotification(fields: Fields): Outcome {
  const payment = findPaymentByTrade(fields.out_trade_no ?? '');
  if (!payment) return 'unknown_trade';
  const report = readTradeReport(fields);
  if (!report) return 'unreadable';
  if (!fitsPayment(report, payment.id)) return 'wrong_amount';

  applyTradeReport(payment.id, report);
  if (fields.out_biz_no && report.refundedFen > 0) {
    applyRefundNotice(payment.id, fields.out_biz_no, report.refundedFen);
  }
  return 'applied';
}

function applyRefundNotice(paymentId: number, outRequestNo: string, totalRefundedFen: number): void {
  const refund = findRefundByNumber(paymentId, outRequestNo);
  if (!refund) {
    // The notification gives only a running total. The jobs will ask for this refund's own amount.
    createRefund({ paymentId, outRequestNo, origin: 'outside', amountFen: 0, reason: 'Refunded at Alipay' });
  } else if (refund.origin !== 'outside' && refund.amountFen <= totalRefundedFen) {
    recordRefundMade(refund);
  }
}
