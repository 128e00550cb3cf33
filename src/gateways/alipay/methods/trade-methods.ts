import { Refused } from '../../core/answer.js';
import type { Account } from '../account.js';
import { formatYuan } from '../money.js';
import { openIdField } from '../notification-fields.js';
import type { Fields } from '../signing.js';
import { formatBeijingTime } from '../time.js';
import { buyerPaidMinor, type Trade } from '../trade.js';
import type { ServerMethod } from './method.js';

export const query: ServerMethod = {
  caller: 'server',
  verb: 'POST',
  run({ fields }, { account, trades }) {
    const trade = fields.trade(trades);
    const paid = formatYuan(buyerPaidMinor(trade));
    return {
      ...tradeNumbers(trade),
      trade_status: trade.status,
      total_amount: formatYuan(trade.totalMinor),
      receipt_amount: paid,
      buyer_pay_amount: paid,
      ...buyerFields(account, trade),
      ...(trade.paidAt !== undefined && { send_pay_date: formatBeijingTime(trade.paidAt) }),
    };
  },
};

export const close: ServerMethod = {
  caller: 'server',
  verb: 'POST',
  run({ fields }, { trades }) {
    const trade = fields.trade(trades);
    if (trades.close(trade)) return tradeNumbers(trade);
    throw new Refused('ACQ.TRADE_STATUS_ERROR', 'Only a trade that is waiting for payment can be closed.');
  },
};

export const refund: ServerMethod = {
  caller: 'server',
  verb: 'POST',
  run({ fields }, { account, trades }) {
    const amountMinor = fields.amountMinor('refund_amount');
    const trade = fields.trade(trades);
    const result = trades.refund(trade, amountMinor, fields.optional('out_request_no'));
    return {
      ...tradeNumbers(trade),
      fund_change: result.isNew ? 'Y' : 'N',
      refund_fee: formatYuan(trade.refundedMinor),
      gmt_refund_pay: formatBeijingTime(result.refund.at),
      ...buyerFields(account, trade),
    };
  },
};

export const refundQuery: ServerMethod = {
  caller: 'server',
  verb: 'POST',
  run({ fields }, { trades }) {
    const outRequestNo = fields.required('out_request_no');
    const trade = fields.trade(trades);
    const numbers = { ...tradeNumbers(trade), out_request_no: outRequestNo };
    const found = trade.refunds.find((candidate) => candidate.outRequestNo === outRequestNo);
    // Alipay reports a refund that never happened as a successful call with no refund_status.
    if (!found) return numbers;
    return {
      ...numbers,
      total_amount: formatYuan(trade.totalMinor),
      refund_amount: formatYuan(found.amountMinor),
      refund_status: 'REFUND_SUCCESS',
      ...(fields.asksFor('gmt_refund_pay') && { gmt_refund_pay: formatBeijingTime(found.at) }),
    };
  },
};

export function tradeNumbers(trade: Trade): Fields {
  return { trade_no: trade.tradeNo, out_trade_no: trade.outTradeNo };
}

export function buyerFields(account: Account, trade: Trade): Fields {
  return {
    buyer_user_id: trade.buyerId ?? account.buyerId,
    buyer_logon_id: account.buyerLogonId,
    ...openIdField(account, trade),
  };
}
