// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Expectations about an order. Each compares the app's database with the gateway's ledger, and none trusts a route.
import { isDeepStrictEqual } from 'node:util';
import { CheckFailure, type Loss } from 'paygym';
import type { OrderClaim, OrderRecord } from '../../drivers/shop.js';
import { eventually } from '../../world/waiting.js';
import type { Purchase } from './purchase.js';

type Nudge = () => Promise<unknown>;

/** Waits for the database to reach a state, running the app's jobs meanwhile, and returns what it last held. */
export function awaitRecord(
  purchase: Purchase,
  isDone: (record: OrderRecord) => boolean,
  nudge?: Nudge,
): Promise<OrderRecord> {
  const { shop, jobs } = purchase.world;
  return eventually(() => shop.record(purchase.order), isDone, nudge ?? (() => jobs.run()));
}

export function isFulfilled(record: OrderRecord): boolean {
  return record.state === 'paid' && record.handedOver > 0;
}

export function describeBooks(purchase: Purchase, record: OrderRecord): string {
  const { paidMinor, refundedMinor } = purchase.money;
  const moved = `${purchase.format(paidMinor)} was really paid and ${purchase.format(refundedMinor)} refunded`;
  const total =
    record.totalMinor === purchase.dueMinor ? '' : `; its total is now ${purchase.format(record.totalMinor)}`;
  return `the database has it ${record.isDispatched ? 'dispatched, ' : ''}${describeClaim(purchase, record)}${total}; ${moved}`;
}

function describeClaim(purchase: Purchase, claim: OrderClaim): string {
  const times =
    ['not handed over', 'handed over once'][claim.handedOver] ?? `handed over ${claim.handedOver} times`;
  const booked = `${purchase.format(claim.paidMinor)} booked as paid and ${purchase.format(claim.refundedMinor)} as refunded`;
  return `${claim.state}, ${times}, with ${booked}`;
}

/** What the gap between the goods and the money costs, whichever way it lies. */
function imbalance(purchase: Purchase, record: OrderRecord): Loss {
  const surplusMinor = keptMinor(purchase) - record.handedOver * record.totalMinor;
  if (surplusMinor < 0) return purchase.loss('goods given without payment', -surplusMinor);
  return purchase.loss('payments without goods', surplusMinor);
}

export interface RecordExpectation {
  /** Continues "the order …". */
  expected: string;
  holds(record: OrderRecord): boolean;
  /** True when waiting can no longer help. */
  isFinal?(record: OrderRecord): boolean;
  loss?(record: OrderRecord): Loss;
}

/** Expects the database to reach a state, and to be in it again before the app is stopped. */
export async function expectRecord(
  purchase: Purchase,
  expectation: RecordExpectation,
  nudge?: Nudge,
): Promise<void> {
  const { expected, holds, isFinal, loss = (record) => imbalance(purchase, record) } = expectation;
  const isDecided = (record: OrderRecord): boolean =>
    holds(record) || record.handedOver > 1 || isFinal?.(record) === true;
  const assert = async (howToNudge?: Nudge): Promise<void> => {
    const record = await awaitRecord(purchase, isDecided, howToNudge);
    const happened = describeBooks(purchase, record);
    purchase.check.expect(holds(record), {
      expected: `${purchase.label} ${expected}`,
      happened,
      loss: loss(record),
    });
  };
  await assert(nudge);
  purchase.closeWith(assert);
}

export function expectFulfilledOnce(purchase: Purchase, nudge?: Nudge): Promise<void> {
  const { dueMinor } = purchase;
  const expectation: RecordExpectation = {
    expected: `to be paid, with ${purchase.format(dueMinor)} booked and kept, and to be handed over once`,
    holds: (record) =>
      isFulfilled(record) &&
      record.handedOver === 1 &&
      record.paidMinor === dueMinor &&
      keptMinor(purchase) === dueMinor,
    isFinal: () => keptMinor(purchase) !== dueMinor,
  };
  return expectRecord(purchase, expectation, nudge);
}

/** Only sound once work that the app may have queued has had its turn: see `expectIgnored`. */
export function expectUnpaid(purchase: Purchase): Promise<void> {
  return expectRecord(purchase, {
    expected: 'to stay unpaid, with nothing handed over',
    holds: (record) =>
      ['unpaid', 'cancelled'].includes(record.state) && record.handedOver === 0 && record.paidMinor === 0,
    isFinal: () => true,
    // An order that staff see as paid is as good as given away.
    loss: ({ state, handedOver }) =>
      purchase.loss(
        'goods given without payment',
        Math.max(handedOver, state === 'paid' ? 1 : 0) * purchase.dueMinor,
      ),
  });
}

export function keptMinor(purchase: Purchase): number {
  return purchase.money.paidMinor - purchase.money.refundedMinor;
}

/** For money that arrives at an awkward moment. Delivering and giving it back are both right; keeping it is not. */
export async function expectGoodsOrMoneyBack(purchase: Purchase): Promise<void> {
  const quantity = purchase.order.spec.lines.reduce((sum, line) => sum + line.quantity, 0);
  const isDelivered = (record: OrderRecord): boolean =>
    isFulfilled(record) &&
    record.handedOver === 1 &&
    keptMinor(purchase) === record.totalMinor &&
    (record.stockTaken ?? quantity) === quantity;
  const isUndone = (record: OrderRecord): boolean =>
    record.state !== 'paid' &&
    record.handedOver === 0 &&
    keptMinor(purchase) === 0 &&
    (record.state !== 'cancelled' || !record.stockTaken);
  await expectRecord(purchase, {
    expected: 'to be either fulfilled once from stock that it holds, or undone with all money back',
    holds: (record) => isDelivered(record) || isUndone(record),
  });
}

/** The ledger and the books both show exactly this much refunded. */
export function expectRefunded(purchase: Purchase, totalMinor: number): Promise<void> {
  const isFull = totalMinor === purchase.dueMinor;
  const goods = isFull ? 0 : 1;
  const outcome = isFull ? 'to be refunded, with its goods withdrawn' : 'to stay paid and handed over once';
  const movedMinor = (): number => purchase.money.refundedMinor;
  return expectRecord(purchase, {
    expected: `to have ${purchase.format(totalMinor)} refunded, in the ledger and in the books, and ${outcome}`,
    holds: (record) =>
      movedMinor() === totalMinor &&
      record.refundedMinor === totalMinor &&
      record.state === (isFull ? 'refunded' : 'paid') &&
      record.handedOver === goods,
    isFinal: (record) => Math.max(movedMinor(), record.refundedMinor) > totalMinor,
    loss(record) {
      if (movedMinor() > totalMinor)
        return purchase.loss('money refunded in error', movedMinor() - totalMinor);
      if (record.refundedMinor > movedMinor()) {
        return purchase.loss('refunds booked but not paid', record.refundedMinor - movedMinor());
      }
      return purchase.loss('goods given without payment', (record.handedOver - goods) * purchase.dueMinor);
    },
  });
}

/** At no moment do the books show a refund that has not happened. The ledger is read second, so this has no race. */
export async function expectNothingBookedAhead(purchase: Purchase): Promise<void> {
  const record = await purchase.world.shop.record(purchase.order);
  const aheadMinor = record.refundedMinor - purchase.money.refundedMinor;
  if (aheadMinor <= 0) return;
  throw new CheckFailure({
    expected: `${purchase.label} not to show a refund before it has really been made`,
    happened: describeBooks(purchase, record),
    loss: purchase.loss('refunds booked but not paid', aheadMinor),
  });
}

/** What the app tells its users agrees with its database. */
export async function expectTruthfulClaims(purchase: Purchase): Promise<void> {
  const { shop } = purchase.world;
  const look = async () => {
    const { state, paidMinor, refundedMinor, handedOver } = await shop.record(purchase.order);
    return { truth: { state, paidMinor, refundedMinor, handedOver }, ...(await shop.claims(purchase.order)) };
  };
  const agree = ({ truth, route, page }: Awaited<ReturnType<typeof look>>): boolean =>
    isDeepStrictEqual(route, truth) && (page ?? truth.state) === truth.state;
  const seen = await eventually(look, agree);
  purchase.check.expect(agree(seen), {
    expected: `the route and the page to show ${purchase.label} as the database has it: ${describeClaim(purchase, seen.truth)}`,
    happened: `the route says ${describeClaim(purchase, seen.route)}${seen.page ? `, and the page says ${seen.page}` : ''}`,
  });
}
