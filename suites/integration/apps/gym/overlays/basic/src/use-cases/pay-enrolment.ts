// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { z } from 'zod';
import { identifyBuyer } from '../alipay/buyers.ts';
import { toFen } from '../alipay/notation.ts';
import { type Call, Refusal } from '../call.ts';
import { enrolmentIn, getEnrolment, requirePayable } from '../club/enrolments.ts';
import { closeTrade, createTrade, queryTrade } from '../payments/trade-calls.ts';
import { addTrade, type Trade, waitingTrades } from '../payments/trades.ts';
import { inTurn } from '../payments/turns.ts';
import { change } from '../store/sql.ts';

/** The second is for when the first finds that its trade has ended at Alipay. */
const TRIES = 2;

/** The one trade that may be paid. Any for another buyer or an earlier fee are closed first. */
async function soleTrade(enrolmentId: number, buyerId: string): Promise<Trade> {
  const feeFen = toFen(requirePayable(getEnrolment(enrolmentId)).fee_yuan);
  const waiting = waitingTrades(enrolmentId);
  const latest = waiting.at(-1);
  const reusable = latest?.buyer_id === buyerId && latest.amount_fen === feeFen ? latest : undefined;
  for (const stale of waiting.filter((trade) => trade !== reusable)) {
    if (!(await closeTrade(stale)))
      throw new Refusal(502, 'An earlier payment is still open. Please try again.');
  }
  return reusable ?? addTrade(requirePayable(getEnrolment(enrolmentId)), buyerId);
}

async function openTrade(enrolmentId: number, buyerId: string): Promise<string> {
  for (let tries = 0; tries < TRIES; tries++) {
    const trade = await soleTrade(enrolmentId, buyerId);
    const answer = await createTrade(trade, getEnrolment(enrolmentId));
    if (answer.kind === 'unknown') break;
    if (answer.kind === 'ok') {
      const tradeNo = String(answer.fields.trade_no);
      change('UPDATE trades SET trade_no = ? WHERE out_trade_no = ?', tradeNo, trade.out_trade_no);
      return tradeNo;
    }
    console.warn(`Alipay refused to create ${trade.out_trade_no}: ${answer.code}`);
    await queryTrade(trade);
  }
  throw new Refusal(502, 'Alipay could not start the payment. Please try again.');
}

export async function payEnrolment(call: Call): Promise<object> {
  const { id } = requirePayable(enrolmentIn(call));
  const { authCode } = z.object({ authCode: z.string().min(1) }).parse(call.params);
  const buyerId = await identifyBuyer(authCode);
  const tradeNo = await inTurn(id, () => openTrade(id, buyerId));
  // It may have been paid or withdrawn while Alipay was answering.
  requirePayable(getEnrolment(id));
  return { tradeNo };
}
