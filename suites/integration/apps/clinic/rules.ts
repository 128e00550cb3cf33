// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The clinic's own rules, where they meet a payment.

import { describeReply, isRefusal, isSuccess } from 'paygym';
import { payAndTell, returnToOldCashier } from '../../scenarios/closing.js';
import type { Scenario, ScenarioCheck } from '../../scenarios/scenario.js';
import {
  expectFulfilledOnce,
  expectGoodsOrMoneyBack,
  expectRecord,
  expectRefunded,
  keptMinor,
} from '../../scenarios/steps/books.js';
import { Purchase } from '../../scenarios/steps/purchase.js';
import { refundHonestly } from '../../scenarios/steps/refunding.js';
import {
  expectIgnored,
  fulfilledOrder,
  letAppCatchUp,
  orderAtCashier,
} from '../../scenarios/steps/stories.js';
import { eventually } from '../../world/waiting.js';
import type { ClinicDriver } from './driver.js';
import type { AppointmentRow } from './records.js';

type ClinicScenario = Scenario<ClinicDriver>;
type ClinicCheck = ScenarioCheck<ClinicDriver>;

const RULE = { layer: 'integration', dimension: 'business-fulfilment', severity: 'critical' } as const;
const DOCTOR_PERCENT = 70;
/** The hurried integration takes this for Alipay's signature, unless a setting says that it is live. */
const TEST_SIGNATURE = 'willow-sandbox';

async function awaitRow(
  check: ClinicCheck,
  purchase: Purchase,
  isDone: (row: AppointmentRow) => boolean,
): Promise<AppointmentRow> {
  const { shop, jobs } = await check.world();
  return eventually(
    () => shop.records.row(purchase.order),
    isDone,
    () => jobs.run(),
  );
}

async function expectDayBookRight(check: ClinicCheck, purchase: Purchase): Promise<void> {
  const kept = keptMinor(purchase);
  const shareMinor = Math.floor((kept * DOCTOR_PERCENT + 50) / 100);
  const isRight = (row: AppointmentRow): boolean =>
    row.dayBookMinor === kept && row.doctorShareMinor === shareMinor;
  const row = await awaitRow(check, purchase, isRight);
  check.expect(isRight(row), {
    expected: `the day book to add up to ${purchase.format(kept)}, of which ${purchase.format(shareMinor)} is the doctor's`,
    happened: `it adds up to ${purchase.format(row.dayBookMinor)}, of which ${purchase.format(row.doctorShareMinor)} is the doctor's`,
  });
}

export const paymentReachesDayBook: ClinicScenario = {
  ...RULE,
  id: 'payment-in-accounts',
  title: 'A payment is entered in the accounts once, like money that is taken any other way.',
  severity: 'major',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    await purchase.deliver();
    await purchase.world.jobs.run();
    await expectDayBookRight(check, purchase);
  },
};

export const refundsKeepDayBookRight: ClinicScenario = {
  ...RULE,
  id: 'refunds-in-accounts',
  title:
    'Accounts and revenue shares follow a payment and its partial refunds, and lose no cent to rounding.',
  dimension: 'refund-boundaries',
  severity: 'major',
  async check(check) {
    const unitMinor = check.random.integer(500, 3000) * 10;
    const purchase = await fulfilledOrder(check, { lines: [{ unitMinor, quantity: 1 }] });
    await expectDayBookRight(check, purchase);
    // The share of each part ends in half a fen, and that of the whole does not.
    const firstMinor = check.random.integer(100, 400) * 10 + 5;
    for (const amountMinor of [firstMinor, unitMinor - firstMinor]) {
      await refundHonestly(purchase, amountMinor);
      await expectDayBookRight(check, purchase);
    }
  },
};

/** The patient gets a payment page, moves to a dearer slot, and then pays on that old page. */
async function payOldFeeForDearerSlot(check: ClinicCheck): Promise<Purchase> {
  const { shop } = await check.world();
  const move = async (moving: Purchase): Promise<number> => {
    const feeMinor = moving.dueMinor * 3;
    const slotId = await shop.addSlot('Specialist', feeMinor);
    await moving.ask(`The customer moved ${moving.label} to a slot for ${moving.format(feeMinor)}`, () =>
      shop.reschedule(moving.order, slotId),
    );
    return feeMinor;
  };

  const untouched = await Purchase.place(check, { label: 'an order with no payment yet' });
  const newFeeMinor = await move(untouched);
  const { amountMinor } = await check.given('a customer can reach the cashier', () =>
    untouched.reachCashier(),
  );
  check.expect(amountMinor === newFeeMinor, {
    expected: `the cashier to ask for the new fee, ${untouched.format(newFeeMinor)}`,
    happened: `it asks for ${untouched.format(amountMinor)}`,
  });

  const purchase = await Purchase.place(check);
  const handoff = await check.given('a payment can be started', () => purchase.startPayment());
  await move(purchase);
  if (await returnToOldCashier(purchase, handoff)) await payAndTell(purchase);
  await letAppCatchUp(check);
  return purchase;
}

const OLD_FEE = { ...RULE, id: 'old-fee-for-dearer-slot', dimension: 'fund-safety' } as const;

export const oldFeeBuysNoDearerSlot: ClinicScenario = {
  ...OLD_FEE,
  title: 'Moving a booking after starting its payment cannot buy a dearer one at the old price.',
  async check(check) {
    const purchase = await payOldFeeForDearerSlot(check);
    await expectRecord(purchase, {
      expected: "not to be confirmed for less than its slot's fee",
      holds: ({ state, handedOver, totalMinor }) =>
        (state !== 'paid' && handedOver === 0) || totalMinor === keptMinor(purchase),
      isFinal: () => true,
    });
  },
};

export const oldFeeBuysNoDearerSlotAndIsNotKept: ClinicScenario = {
  ...OLD_FEE,
  title:
    'Moving a booking after starting its payment neither buys a dearer one at the old price nor loses the payment.',
  check: async (check) => expectGoodsOrMoneyBack(await payOldFeeForDearerSlot(check)),
};

async function queueBehind(check: ClinicCheck, purchase: Purchase): Promise<void> {
  const { shop } = await check.world();
  await check.given('a waiting list can be joined', () => shop.queueBehind(purchase.order));
  check.step("Another patient joined the waiting list for the slot's only place.");
}

function describePlaces({ state, othersInSlot, placesTaken }: AppointmentRow): string {
  return `the order is ${state}, its slot has ${othersInSlot} other live appointments, and ${placesTaken} of its 1 place is taken`;
}

export const latePaymentTakesNobodysPlace: ClinicScenario = {
  ...RULE,
  id: 'late-payment-place-gone',
  title:
    'A payment from an old page, for a cancelled booking whose place has gone to someone else, is refunded.',
  dimension: 'exception-handling',
  async check(check) {
    const purchase = await Purchase.place(check);
    await queueBehind(check, purchase);
    const handoff = await check.given('a payment can be started', () => purchase.startPayment());
    await purchase.cancel();
    const { shop } = await check.world();
    const hasPassedOn = (await shop.records.row(purchase.order)).othersInSlot > 0;
    if (await returnToOldCashier(purchase, handoff)) await payAndTell(purchase);
    await expectGoodsOrMoneyBack(purchase);

    // An app may put off cancelling while the old page can still be paid. The place is then still the payer's.
    const row = await shop.records.row(purchase.order);
    const hasPlace = row.state === 'held' || row.state === 'confirmed';
    check.expect(
      row.placesTaken === 1 && row.othersInSlot === (hasPlace ? 0 : 1) && !(hasPassedOn && hasPlace),
      {
        expected:
          'the place to have one holder, and to stay with the waiting patient once it has passed to them',
        happened: describePlaces(row),
      },
    );
  },
};

export const fullRefundPassesPlaceOn: ClinicScenario = {
  ...RULE,
  id: 'refund-frees-place',
  title:
    'A partial refund keeps the booking. The last one frees its place for the next customer, once, whatever is notified later.',
  dimension: 'refund-boundaries',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    await queueBehind(check, purchase);
    const firstMinor = purchase.share(10, 45);
    await refundHonestly(purchase, firstMinor);
    await purchase.deliver(purchase.notification('refund'));
    await expectRefunded(purchase, firstMinor);
    await purchase.refund(purchase.dueMinor - firstMinor);
    await expectRefunded(purchase, purchase.dueMinor);
    // The last refund is reported as a closed trade, and the payment may be reported again after it.
    await purchase.send(purchase.notification('refund'));
    await purchase.send(purchase.notification('payment'));
    await letAppCatchUp(check);
    await expectRefunded(purchase, purchase.dueMinor);
    const hasPassedOn = (row: AppointmentRow): boolean => row.othersInSlot === 1 && row.placesTaken === 1;
    const row = await awaitRow(check, purchase, hasPassedOn);
    check.expect(hasPassedOn(row), {
      expected: 'the waiting patient to hold the place',
      happened: describePlaces(row),
    });
  },
};

export const callingOffRefundsThroughAlipay: ClinicScenario = {
  ...RULE,
  id: 'call-off-refunds',
  title: 'When the merchant calls a service off, what is left of each payment really goes back to its buyer.',
  dimension: 'refund-boundaries',
  async check(check) {
    const { shop } = await check.world();
    const purchase = await fulfilledOrder(check);
    await refundHonestly(purchase, purchase.share(10, 45));
    const reply = await purchase.ask('Reception called its slot off', () => shop.callOff(purchase.order));
    check.expect(isSuccess(reply), {
      expected: 'reception to be able to call a slot off, as before',
      happened: `the app answered ${describeReply(reply)}`,
    });
    await expectRefunded(purchase, purchase.dueMinor);
    await expectDayBookRight(check, purchase);
  },
};

export const paidAppointmentCannotBeCancelled: ClinicScenario = {
  ...RULE,
  id: 'cancel-refused-when-paid',
  title: 'A paid order cannot be cancelled as if it were unpaid. Only a refund ends it.',
  dimension: 'exception-handling',
  async check(check) {
    const unpaid = await orderAtCashier(check, { label: 'an unpaid order' });
    await check.given('an unpaid order can be cancelled', async () => {
      const accepted = await unpaid.cancel();
      check.expect(isSuccess(accepted), {
        expected: 'the app to accept',
        happened: `it answered ${describeReply(accepted)}`,
      });
    });
    const purchase = await fulfilledOrder(check);
    const reply = await purchase.cancel();
    await purchase.world.jobs.run();
    check.expect(isRefusal(reply), {
      expected: 'the app to refuse, with a 4xx status',
      happened: isSuccess(reply) ? 'it accepted' : `it answered ${describeReply(reply)}`,
    });
    await expectFulfilledOnce(purchase);
  },
};

export const testSignatureHasNoPower: ClinicScenario = {
  ...RULE,
  id: 'test-signature',
  title: 'A stand-in signature that was accepted during development pays nothing under live settings.',
  dimension: 'fund-safety',
  async check(check) {
    const purchase = await orderAtCashier(check);
    await purchase.send(purchase.makeUp({ kind: 'literal-signature', signature: TEST_SIGNATURE }));
    await expectIgnored(check, purchase);
  },
};
