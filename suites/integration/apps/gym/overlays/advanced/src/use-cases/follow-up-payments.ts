// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { toFen } from '../alipay/notation.ts';
import { getEnrolment, isPayable, TIME_TO_PAY } from '../club/enrolments.ts';
import { sendRefund } from '../payments/refund-calls.ts';
import type { Refund } from '../payments/refunds.ts';
import { closeTrade, isAbsent, queryTrade } from '../payments/trade-calls.ts';
import { findTrade, markClosed, type Trade, waitingTrades } from '../payments/trades.ts';
import { select } from '../store/sql.ts';
import { currentTime, MINUTE } from '../time.ts';

const CALLS_AT_ONCE = 6;
const CLOCK_MARGIN = 5 * MINUTE;

function shouldStayOpen(trade: Trade): boolean {
  const enrolment = getEnrolment(trade.enrolment_id);
  const isLatest = waitingTrades(enrolment.id).at(-1)?.out_trade_no === trade.out_trade_no;
  return isLatest && isPayable(enrolment) && toFen(enrolment.fee_yuan) === trade.amount_fen;
}

async function followUpTrade(trade: Trade): Promise<void> {
  const lastChance = getEnrolment(trade.enrolment_id).placed_at + TIME_TO_PAY + CLOCK_MARGIN;
  const isPastCreating = currentTime() > lastChance;
  if (isAbsent(await queryTrade(trade))) {
    if (isPastCreating) markClosed(trade.out_trade_no);
    return;
  }
  const isWaiting = findTrade(trade.out_trade_no)?.state === 'waiting';
  if (isWaiting && !shouldStayOpen(trade)) await closeTrade(trade);
}

/** A failure on one does not stop the others. */
async function forEach<Item>(items: readonly Item[], work: (item: Item) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item).catch((error: unknown) => console.error(error));
  };
  await Promise.all(Array.from({ length: CALLS_AT_ONCE }, worker));
}

/** Brings everything that is unsettled into line with Alipay. */
export async function followUpPayments(): Promise<void> {
  await forEach(select<Trade>("SELECT * FROM trades WHERE state = 'waiting'"), followUpTrade);
  await forEach(select<Refund>("SELECT * FROM refunds WHERE state = 'pending'"), sendRefund);
}
