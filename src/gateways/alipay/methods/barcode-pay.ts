import { Refused } from '../../core/answer.js';
import { formatYuan } from '../money.js';
import type { Simulation } from '../simulation.js';
import { formatBeijingTime } from '../time.js';
import { buyerPaidMinor, type Trade } from '../trade.js';
import { invalidParameter } from './business-fields.js';
import type { Call } from './method.js';
import { IN_STORE, readOrder } from './order.js';
import { buyerFields, tradeNumbers } from './trade-methods.js';

export function payByBarcode(call: Call, simulation: Simulation): Record<string, unknown> {
  const { account, core, trades } = simulation;
  const order = readOrder(call, IN_STORE, core.clock.now());
  if ((call.fields.optional('scene') ?? 'bar_code') !== 'bar_code') {
    throw invalidParameter('scene must be bar_code.');
  }
  const code = call.fields.required('auth_code');
  const waiting = trades.reusable(order);
  // The same request again, as after a lost reply.
  if (waiting?.paymentCode === code) return payReply(waiting, simulation);

  const { buyerId, behaviour } = account.codes.usePaymentCode(code);
  if (behaviour === 'declined') {
    throw new Refused('ACQ.BUYER_BALANCE_NOT_ENOUGH', "The buyer's balance is too low.");
  }
  const trade = trades.open({ ...order, buyerId, paymentCode: code });
  if (behaviour === 'pays') trades.pay(trade, 0);
  return payReply(trade, simulation);
}

/** What `alipay.trade.pay` answers: 10003 while the trade waits, and never a trade_status. */
export function payReply(trade: Trade, { account }: Simulation): Record<string, unknown> {
  const paid = formatYuan(buyerPaidMinor(trade));
  const fields = {
    ...tradeNumbers(trade),
    total_amount: formatYuan(trade.totalMinor),
    receipt_amount: paid,
    buyer_pay_amount: paid,
    ...buyerFields(account, trade),
  };
  // The leading space is Alipay's.
  if (trade.paidAt === undefined) return { code: '10003', msg: ' order success pay inprocess', ...fields };
  return {
    ...fields,
    gmt_payment: formatBeijingTime(trade.paidAt),
    fund_bill_list: [{ fund_channel: 'ALIPAYACCOUNT', amount: paid }],
  };
}
