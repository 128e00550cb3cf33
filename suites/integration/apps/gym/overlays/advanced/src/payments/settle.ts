// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { readAmount, toFen } from '../alipay/notation.ts';
import { type Enrolment, getEnrolment } from '../club/enrolments.ts';
import { grantDays } from '../club/membership.ts';
import { thankReferrer } from '../club/referrals.ts';
import { atomically, change } from '../store/sql.ts';
import { addRefund } from './refunds.ts';
import { findTrade, markClosed, type Trade } from './trades.ts';

/** What a verified notification or query says. */
export interface Report {
  outTradeNo: string;
  tradeNo: unknown;
  status: unknown;
  amount: unknown;
  buyerId: unknown;
}

function enrol({ id, member_id: memberId, days }: Enrolment, trade: Trade): void {
  const paidYuan = trade.amount_fen / 100;
  change(
    "UPDATE enrolments SET status = 'enrolled', paid_by = 'alipay', paid_yuan = ? WHERE id = ?",
    paidYuan,
    id,
  );
  grantDays({ memberId, enrolmentId: id, reason: 'plan', days });
  thankReferrer(memberId, id);
}

function bookPayment(trade: Trade, tradeNo: string): void {
  const enrolment = getEnrolment(trade.enrolment_id);
  const isWanted = enrolment.status === 'due' && toFen(enrolment.fee_yuan) === trade.amount_fen;
  const state = isWanted ? 'accepted' : 'unwanted';
  change(
    'UPDATE trades SET state = ?, trade_no = ? WHERE out_trade_no = ?',
    state,
    tradeNo,
    trade.out_trade_no,
  );
  if (isWanted) enrol(enrolment, trade);
  else addRefund(trade, trade.amount_fen, null);
}

/** Safe to repeat, in any order. False if the report does not fit a trade of ours. */
export function settle(report: Report): boolean {
  return atomically(() => {
    const trade = findTrade(report.outTradeNo);
    if (!trade) return false;
    if (report.status === 'TRADE_CLOSED') markClosed(trade.out_trade_no);
    if (report.status !== 'TRADE_SUCCESS' && report.status !== 'TRADE_FINISHED') return true;
    if (readAmount(report.amount) !== trade.amount_fen) return false;
    if (report.buyerId !== trade.buyer_id) return false;
    const isNews = trade.state === 'waiting' || trade.state === 'closed';
    if (isNews) bookPayment(trade, String(report.tradeNo));
    return true;
  });
}
