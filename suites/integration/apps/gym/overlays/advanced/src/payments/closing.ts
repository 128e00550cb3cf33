// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { UseCase } from '../call.ts';
import { enrolmentIn } from '../club/enrolments.ts';
import { closeTrade } from './trade-calls.ts';
import { waitingTrades } from './trades.ts';
import { inTurn } from './turns.ts';

/**
 * For a use case that ends an enrolment or changes its fee. A trade that turns out to be paid enrols the member, and
 * the use case then refuses. One that cannot be closed now is left to the chores.
 */
export function afterClosingTrades(useCase: UseCase): UseCase {
  return (call) => {
    const { id } = enrolmentIn(call);
    return inTurn(id, async () => {
      for (const trade of waitingTrades(id)) await closeTrade(trade);
      return useCase(call);
    });
  };
}
