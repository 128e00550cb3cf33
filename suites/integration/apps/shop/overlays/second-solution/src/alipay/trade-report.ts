// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { parseYuan } from '../money.ts';
import type { Fields } from './signatures.ts';

/** What Alipay says about a trade, whether in a notification or in the reply to a query. */
export interface TradeReport {
  /** `closed` is a trade that was never paid. One that was refunded in full is still `paid`. */
  state: 'waiting' | 'paid' | 'closed';
  tradeNo: string;
  amountFen: number;
  /** At least this much has been refunded. Reports can be late, and queries omit partial refunds. */
  refundedFen: number;
}

/** Takes fields whose signature has been verified. Undefined if they are incomplete or make no sense. */
export function readTradeReport(fields: Fields): TradeReport | undefined {
  const tradeNo = fields.trade_no;
  // Not receipt_amount, which a coupon on Alipay's side lowers.
  const amountFen = parseYuan(fields.total_amount);
  const refundedFen = parseYuan(fields.refund_fee ?? '0');
  if (!tradeNo || amountFen === undefined || refundedFen === undefined) return undefined;
  if (refundedFen > amountFen) return undefined;

  switch (fields.trade_status) {
    case 'WAIT_BUYER_PAY':
      return { state: 'waiting', tradeNo, amountFen, refundedFen: 0 };
    case 'TRADE_SUCCESS':
    case 'TRADE_FINISHED':
      return { state: 'paid', tradeNo, amountFen, refundedFen };
    case 'TRADE_CLOSED':
      // Alipay uses this one status both for "never paid" and for "refunded in full".
      if (fields.send_pay_date || refundedFen === amountFen) {
        return { state: 'paid', tradeNo, amountFen, refundedFen: amountFen };
      }
      return { state: 'closed', tradeNo, amountFen, refundedFen: 0 };
    default:
      return undefined;
  }
}
