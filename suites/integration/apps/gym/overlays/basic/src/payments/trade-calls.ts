// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { alipayAccount } from '../alipay/account.ts';
import { type Answer, callAboutTrade } from '../alipay/api.ts';
import { beijingTime, writeAmount } from '../alipay/notation.ts';
import { type Enrolment, TIME_TO_PAY } from '../club/enrolments.ts';
import { getPlan } from '../club/plans.ts';
import { settle } from './settle.ts';
import { findTrade, markClosed, type Trade } from './trades.ts';

/** Repeating it returns the same trade. */
export function createTrade(trade: Trade, enrolment: Enrolment): Promise<Answer> {
  const { appId, notifyUrl } = alipayAccount();
  return callAboutTrade('alipay.trade.create', trade.out_trade_no, {
    product_code: 'JSAPI_PAY',
    op_app_id: appId,
    buyer_id: trade.buyer_id,
    subject: getPlan(enrolment.plan_id).name,
    total_amount: writeAmount(trade.amount_fen),
    time_expire: beijingTime(enrolment.placed_at + TIME_TO_PAY),
    notify_url: notifyUrl,
  });
}

export function isAbsent(answer: Answer): boolean {
  return answer.kind === 'refused' && answer.code === 'ACQ.TRADE_NOT_EXIST';
}

/** Asks Alipay about the trade, and books what it says. */
export async function queryTrade(trade: Trade): Promise<Answer> {
  const answer = await callAboutTrade('alipay.trade.query', trade.out_trade_no);
  if (answer.kind !== 'ok') return answer;
  const { fields } = answer;
  settle({
    outTradeNo: trade.out_trade_no,
    tradeNo: fields.trade_no,
    status: fields.trade_status,
    amount: fields.total_amount,
    buyerId: fields.buyer_user_id,
  });
  return answer;
}

/** True if there is now nothing that the buyer could pay. */
export async function closeTrade(trade: Trade): Promise<boolean> {
  const answer = await callAboutTrade('alipay.trade.close', trade.out_trade_no);
  // It stays waiting on our side, as a call to create it could still be on its way.
  if (isAbsent(answer)) return true;
  if (answer.kind === 'ok') markClosed(trade.out_trade_no);
  // A refusal means paid or closed, and only a query says which.
  if (answer.kind === 'refused') await queryTrade(trade);
  return findTrade(trade.out_trade_no)?.state !== 'waiting';
}
