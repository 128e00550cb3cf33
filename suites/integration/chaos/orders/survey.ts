// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type ChaosSurvey, describeReply } from 'paygym';
import { awaitRecord } from '../../scenarios/steps/books.js';
import { MissingCapability } from '../../scenarios/steps/capabilities.js';
import { Purchase } from '../../scenarios/steps/purchase.js';
import { fulfilledOrder } from '../../scenarios/steps/stories.js';
import type { World } from '../../world/world.js';
import { gaps, lackOf, silentCheck, surveySharedMoves } from '../survey.js';
import { ORDER_INVARIANTS } from './invariants.js';

export interface OrderSurvey extends ChaosSurvey {
  /** False when all orders cost the same, so that a starting call cannot be told by its amount. */
  hasOwnPrices: boolean;
}

const REFUND_INVARIANTS = ['refunds-within-payment', 'refunded-as-asked', 'refunds-booked-exactly'];

export async function surveyOrders(world: World): Promise<OrderSurvey> {
  const check = silentCheck(world, 'survey');
  const priced = (unitMinor: number) => ({ lines: [{ unitMinor, quantity: 1 }] });
  const paid = await fulfilledOrder(check, priced(2000));
  const unpaid = await Purchase.place(check, priced(3000));
  const hasOwnPrices = paid.dueMinor !== unpaid.dueMinor;
  const noPrices = hasOwnPrices
    ? undefined
    : (world.lacks?.('price') ?? 'Needs orders at a price that paygym chooses.');

  const noRefresh = await lackOf(world, 'refresh', () => unpaid.refresh());
  const noCancel = await lackOf(world, 'cancel', () => unpaid.cancel());
  const noAmounts = world.lacks?.('refunded-amount');
  // Without the amount in the books, an order that is partly refunded looks like one that is wholly so.
  const noPart = noAmounts ?? (await lackOfRefund(paid, 'partial-refund', Math.ceil(paid.dueMinor / 2)));
  const noRefund = noPart && (await lackOfRefund(paid, 'refund', paid.dueMinor));
  const mendedByJobs = ORDER_INVARIANTS.filter(({ needsJobs }) => needsJobs).map(({ id }) => id);
  const all = [
    ...gaps('move', ['refresh'], noRefresh),
    ...gaps('move', ['cancel'], noCancel),
    ...gaps('move', noRefund ? ['refund'] : ['partial-refund'], noRefund ?? noPart),
    ...gaps('move', ['retry'], noRefund ?? world.lacks?.('request-id')),
    ...gaps('move', ['fault-at-start'], noPrices),
    ...gaps('invariant', REFUND_INVARIANTS, noRefund),
    ...gaps('invariant', ['refunds-booked-exactly'], noAmounts),
    ...gaps('invariant', ['handed-over-once'], world.lacks?.('handed-over')),
    ...gaps('invariant', ['not-payable-again'], noPrices),
    ...(await surveySharedMoves(world, mendedByJobs)),
  ];
  const notRun = all.filter((gap) => gap === all.find(({ id }) => id === gap.id));
  return { notRun, hasOwnPrices };
}

/** An app that refuses every refund would keep each invariant about them. */
function lackOfRefund(paid: Purchase, ability: string, amountMinor: number): Promise<string | undefined> {
  return lackOf(paid.world, ability, async () => {
    const reply = await paid.refund(amountMinor);
    const isMade = ({ refundedMinor }: { refundedMinor: number }): boolean =>
      refundedMinor > 0 || paid.money.refundedMinor > 0;
    if (isMade(await awaitRecord(paid, isMade))) return;
    throw new MissingCapability(`a refund that goes through, but the app answered ${describeReply(reply)}`);
  });
}
