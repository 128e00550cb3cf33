// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { DepositRecord } from '../../drivers/holds.js';
import type { OrderRecord } from '../../drivers/shop.js';
import type { HoldWorld } from '../../scenarios/steps/deposit.js';
import type { Purchase } from '../../scenarios/steps/purchase.js';
import { type Evidence, sum } from '../rules.js';

/** What only the story knows. */
interface Asked {
  /** The deductions and the bill that the app accepted. */
  leastOwedMinor: number;
  /** The same, with those that it never clearly answered. */
  mostOwedMinor: number;
  mustBeSettled: boolean;
  mayBeSettled: boolean;
  /** A frozen hold ran out at the gateway. */
  hasLapsed: boolean;
}

export interface HoldFacts extends Asked {
  record: OrderRecord;
  books: DepositRecord;
  dueMinor: number;
  /** What the books say is still frozen. */
  bookedRestMinor: number;
  /** From the ledger, over all of the booking's holds, as are the next two. */
  frozenMinor: number;
  capturedMinor: number;
  restMinor: number;
  /** How many captures and releases the gateway refused because they were for more than was left. */
  excessiveCalls: number;
}

export async function holdEvidence(
  purchase: Purchase,
  { shop, gateway }: HoldWorld,
  asked: Asked,
): Promise<Evidence<HoldFacts>> {
  // The ledger is read last, so that it is never behind the books.
  const [record, books] = await Promise.all([shop.record(purchase.order), shop.deposit(purchase.order)]);
  const { tradeIds, dueMinor } = purchase;
  const { paidMinor: frozenMinor, refundedMinor: releasedMinor } = purchase.money;
  const capturedMinor = sum(tradeIds.map((id) => gateway.capturedMinor(id)));
  const calls = tradeIds.flatMap((id) => [...gateway.calls(id, 'capture'), ...gateway.calls(id, 'refund')]);
  const facts: HoldFacts = {
    ...asked,
    record,
    books,
    dueMinor,
    bookedRestMinor: record.paidMinor - books.keptMinor - books.returnedMinor,
    frozenMinor,
    capturedMinor,
    restMinor: frozenMinor - capturedMinor - releasedMinor,
    excessiveCalls: calls.filter(({ isExcessive }) => isExcessive).length,
  };
  const format = (amountMinor: number): string => gateway.format(amountMinor);
  const summary =
    `the books have the deposit ${books.isSettled ? 'settled' : 'open'}, with ${format(record.paidMinor)} held, ` +
    `${format(books.keptMinor)} kept, ${format(books.returnedMinor)} returned and ${format(books.invoicedMinor)} invoiced; ` +
    `${format(frozenMinor)} was really frozen, ${format(capturedMinor)} captured and ${format(releasedMinor)} released`;
  return { facts, summary, currency: gateway.currency };
}
