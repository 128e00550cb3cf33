// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { callAlipay } from '../alipay/call.ts';
import { MINUTE_MS, now } from '../clock.ts';
import { type Attempt, findAttempt } from './attempts.ts';
import { recordClosed, settle, type TradeState } from './settle.ts';

/** `unseen`: the buyer has not reached the cashier, so Alipay has no trade yet. The form can still be paid. */
export type AttemptState = TradeState | 'unseen';

// Alipay goes by its own clock, which may be behind ours.
const CLOCK_MARGIN_MS = 10 * MINUTE_MS;

/** Asks Alipay about the attempt, and records what it says. */
export async function syncAttempt(attempt: Attempt): Promise<AttemptState> {
  const state = await queryTrade(attempt);
  const hasLapsed = state === 'unseen' && now() > attempt.expiresAt + CLOCK_MARGIN_MS;
  if (state === 'closed' || hasLapsed) recordClosed(attempt.id);
  return state;
}

export async function syncOrder(orderNumber: string): Promise<void> {
  const attempt = findAttempt(orderNumber, 'open');
  if (attempt) await syncAttempt(attempt);
}

async function queryTrade(attempt: Attempt): Promise<AttemptState> {
  const reply = await callAlipay('alipay.trade.query', { out_trade_no: attempt.outTradeNo });
  if (reply.kind === 'refused' && reply.subCode === 'ACQ.TRADE_NOT_EXIST') return 'unseen';
  if (reply.kind !== 'ok') return 'unknown';
  return settle(attempt, reply.fields);
}
