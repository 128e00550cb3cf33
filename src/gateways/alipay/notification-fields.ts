import type { Account } from './account.js';
import { formatYuan } from './money.js';
import { type Fields, withoutEmptyValues } from './signing.js';
import { formatBeijingTime, formatBeijingTimeWithMs } from './time.js';
import { buyerPaidMinor, type Refund, type Trade } from './trade.js';

/** The fields that everything Alipay sends about a trade starts from. */
export function commonFields(account: Account, trade: Trade): Fields {
  return {
    charset: 'utf-8',
    version: '1.0',
    sign_type: 'RSA2',
    app_id: account.appId,
    auth_app_id: account.appId,
    seller_id: account.sellerId,
    out_trade_no: trade.outTradeNo,
    trade_no: trade.tradeNo,
    total_amount: formatYuan(trade.totalMinor),
  };
}

/** A mini-program may know its user by either id, so its trades report both. */
export function openIdField(account: Account, { method, buyerId }: Trade): Fields {
  return method === 'alipay.trade.create' && buyerId ? { buyer_open_id: account.openIdOf(buyerId) } : {};
}

/** An unsigned notification with a new notify_id. No field is empty, as verifiers disagree about those. */
export function notificationFields(account: Account, now: number, trade: Trade, refund?: Refund): Fields {
  return withoutEmptyValues({
    notify_type: 'trade_status_sync',
    notify_id: account.nextNotifyId(trade.outTradeNo, now),
    notify_time: formatBeijingTime(now),
    ...commonFields(account, trade),
    trade_status: trade.status,
    subject: trade.subject,
    body: trade.body,
    passback_params: trade.passbackParams,
    buyer_id: trade.buyerId ?? account.buyerId,
    ...openIdField(account, trade),
    buyer_logon_id: account.buyerLogonId,
    gmt_create: formatBeijingTime(trade.createdAt),
    gmt_payment: trade.paidAt === undefined ? undefined : formatBeijingTime(trade.paidAt),
    gmt_close: trade.closedAt === undefined ? undefined : formatBeijingTime(trade.closedAt),
    ...(refund ? refundFields(trade, refund) : paymentFields(trade)),
  });
}

function paymentFields(trade: Trade): Fields {
  if (trade.paidAt === undefined) return {};
  const paid = formatYuan(buyerPaidMinor(trade));
  const bills = [{ amount: paid, fundChannel: 'ALIPAYACCOUNT' }];
  if (trade.discountMinor > 0)
    bills.push({ amount: formatYuan(trade.discountMinor), fundChannel: 'DISCOUNT' });
  return {
    receipt_amount: paid,
    buyer_pay_amount: paid,
    invoice_amount: paid,
    point_amount: '0.00',
    fund_bill_list: JSON.stringify(bills),
  };
}

function refundFields(trade: Trade, refund: Refund): Fields {
  return {
    out_biz_no: refund.outRequestNo,
    refund_fee: formatYuan(trade.refundedMinor),
    gmt_refund: formatBeijingTimeWithMs(refund.at),
  };
}
