// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Call } from '../call.ts';
import { enrolmentIn, presentEnrolment } from '../club/enrolments.ts';
import { queryTrade } from '../payments/trade-calls.ts';
import { waitingTrades } from '../payments/trades.ts';

export async function checkEnrolment(call: Call): Promise<object> {
  const { id } = enrolmentIn(call);
  for (const trade of waitingTrades(id)) await queryTrade(trade);
  return presentEnrolment(id);
}
