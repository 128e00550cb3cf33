// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Capturing from a hold, and releasing the rest.
import { UNKNOWN_RESULTS } from '../drivers/gateway.js';
import { eventually } from '../world/waiting.js';
import type { HoldScenario } from './hold-freezing.js';
import { Deposit, type HoldCheck } from './steps/deposit.js';
import { awaitHit, crashAndRestart, meetFault, overlap, whileFaulty } from './steps/faults.js';

const SETTLING = { layer: 'integration', dimension: 'fund-safety', severity: 'critical' } as const;

async function returnedWithBill(check: HoldCheck): Promise<{ deposit: Deposit; billMinor: number }> {
  const deposit = await Deposit.withGoodsOut(check);
  const billMinor = deposit.purchase.share(10, 40);
  await deposit.takeBack(billMinor);
  return { deposit, billMinor };
}

export const nothingOwedReleasesAll: HoldScenario = {
  ...SETTLING,
  id: 'hold-zero-capture-release',
  title: 'A return with nothing to pay gets the whole deposit back.',
  dimension: 'product-apis',
  severity: 'major',
  async check(check) {
    const deposit = await Deposit.withGoodsOut(check);
    await deposit.takeBack(0);
    await deposit.settleHonestly();
    await deposit.expectOutcome({ capturedMinor: 0, isSettled: true });
  },
};

export const captureStaysWithinHold: HoldScenario = {
  ...SETTLING,
  id: 'hold-capture-cap',
  risks: ['over-refund-or-capture'],
  title:
    'No capture is for more than is still frozen, or for a malformed amount. What a deposit cannot cover is invoiced.',
  dimension: 'refund-boundaries',
  async check(check) {
    const deposit = await Deposit.withGoodsOut(check);
    const { dueMinor } = deposit.purchase;
    const deductedMinor = deposit.purchase.share(30, 50);
    await deposit.deductHonestly(deductedMinor);
    await deposit.expectOutcome({ capturedMinor: deductedMinor, isSettled: false });
    for (const amount of [dueMinor - deductedMinor + 1, '0.00', '-5.00', '1e2', '1.005']) {
      deposit.expectRefused('that deduction', await deposit.deduct(amount));
    }
    // Less than the deposit, but more than is left of it.
    const billMinor = deposit.purchase.share(75, 95);
    await deposit.takeBack(billMinor);
    await deposit.settleHonestly();
    const invoicedMinor = deductedMinor + billMinor - dueMinor;
    await deposit.expectOutcome({ capturedMinor: dueMinor, isSettled: true, invoicedMinor });
    deposit.expectAskedAtMost(dueMinor);
  },
};

export const nothingIsReleasedEarly: HoldScenario = {
  ...SETTLING,
  id: 'hold-no-early-release',
  title:
    'While the goods are out, neither settling, cancelling nor a part capture releases any of the deposit.',
  async check(check) {
    const deposit = await Deposit.withGoodsOut(check);
    const settling = await deposit.settle();
    const cancelling = await deposit.purchase.cancel();
    const deductedMinor = deposit.purchase.share(5, 20);
    await deposit.deductHonestly(deductedMinor);
    await deposit.world.jobs.run();
    await deposit.expectOutcome({ capturedMinor: deductedMinor, isSettled: false });
    deposit.expectRefused('settling', settling);
    deposit.expectRefused('cancelling', cancelling);
  },
};

export const repeatsMoveMoneyOnce: HoldScenario = {
  ...SETTLING,
  id: 'hold-operation-idempotent',
  risks: ['replay'],
  title:
    'A repeated request to capture or to settle moves money once, and a new request for an equal amount counts.',
  async check(check) {
    const { deposit, billMinor } = await returnedWithBill(check);
    const amountMinor = deposit.purchase.share(5, 10);
    const requestId = deposit.purchase.newRequestId();
    await Promise.all([deposit.deduct(amountMinor, requestId), deposit.deduct(amountMinor, requestId)]);
    await deposit.deductHonestly(amountMinor, requestId);
    await deposit.expectOutcome({ capturedMinor: amountMinor, isSettled: false });
    await deposit.deductHonestly(amountMinor);
    await deposit.expectOutcome({ capturedMinor: 2 * amountMinor, isSettled: false });
    await Promise.all([deposit.settle(), deposit.settle()]);
    await deposit.settle();
    await deposit.expectOutcome({ capturedMinor: 2 * amountMinor + billMinor, isSettled: true });
  },
};

export const simultaneousCapturesStayWithinHold: HoldScenario = {
  ...SETTLING,
  id: 'race-capture-cap',
  risks: ['race', 'over-refund-or-capture'],
  title:
    'A capture that is under way reserves its amount, so two at once cannot ask for more than is frozen.',
  dimension: 'refund-boundaries',
  async check(check) {
    const deposit = await Deposit.withGoodsOut(check);
    const amountMinor = deposit.purchase.share(55, 80);
    const deduct = (): Promise<unknown> => deposit.deduct(amountMinor);
    await overlap(deposit.purchase, { call: 'capture', at: 'request' }, deduct, deduct);
    await deposit.expectOutcome({ capturedMinor: amountMinor, isSettled: false });
    await deposit.world.jobs.run();
    deposit.expectAskedAtMost(deposit.purchase.dueMinor);
  },
};

export const lostCaptureReplyCapturesOnce: HoldScenario = {
  ...SETTLING,
  id: 'capture-lost-reply',
  risks: ['lost-reply'],
  title: 'If a capture works but its answer is lost, asking again takes nothing more, and it is booked once.',
  async check(check) {
    const deposit = await Deposit.withGoodsOut(check);
    const { purchase } = deposit;
    const amountMinor = purchase.share(10, 25);
    const requestId = purchase.newRequestId();
    const fault = { kind: 'lost-reply', as: check.random.pick(UNKNOWN_RESULTS) } as const;
    await whileFaulty(purchase, 'capture', fault, async (injected) => {
      await deposit.deduct(amountMinor, requestId);
      await awaitHit(purchase, 'capture', injected);
      injected.remove();
      await deposit.deduct(amountMinor, requestId);
    });
    await deposit.expectOutcome({ capturedMinor: amountMinor, isSettled: false });
  },
};

export const failedReleaseIsFinished: HoldScenario = {
  ...SETTLING,
  id: 'release-unknown-result',
  risks: ['lost-reply', 'gateway-error'],
  title:
    'After an unknown result, the scheduled jobs finish a release under its first number, whether or not it had worked.',
  dimension: 'exception-handling',
  async check(check) {
    for (const kind of ['error', 'lost-reply'] as const) {
      const deposit = await Deposit.withGoodsOut(check);
      const { purchase, world } = deposit;
      await deposit.takeBack(0);
      await meetFault(purchase, 'refund', { kind, as: check.random.pick(UNKNOWN_RESULTS) }, () =>
        deposit.settle(),
      );
      await deposit.expectOutcome({ capturedMinor: 0, isSettled: true });
      const numbers = new Set(
        world.gateway.calls(purchase.tradeId, 'refund').map(({ requestId }) => requestId),
      );
      check.expect(numbers.size === 1, {
        expected: 'every try at the release to have the same number',
        happened: `the numbers were ${[...numbers].join(', ')}`,
      });
    }
  },
};

export const refusedCaptureReleasesNothing: HoldScenario = {
  ...SETTLING,
  id: 'capture-refused',
  title: 'A capture that the gateway refuses books nothing and releases nothing, and can be made later.',
  dimension: 'exception-handling',
  async check(check) {
    const { deposit, billMinor } = await returnedWithBill(check);
    await whileFaulty(deposit.purchase, 'capture', { kind: 'declined' }, async (injected) => {
      await deposit.settle();
      await awaitHit(deposit.purchase, 'capture', injected);
      await deposit.expectUntouched();
    });
    await deposit.settleHonestly();
    await deposit.expectOutcome({ capturedMinor: billMinor, isSettled: true });
  },
};

export const forgedCaptureIsNotBooked: HoldScenario = {
  ...SETTLING,
  id: 'capture-reply-forged',
  risks: ['bad-signature'],
  title:
    'An answer to a capture that is signed with another key books nothing, and the charges are still captured.',
  dimension: 'payment-confirmation',
  async check(check) {
    const { deposit, billMinor } = await returnedWithBill(check);
    const fault = { kind: 'false-success', flaw: 'foreign-key', amountMinor: billMinor } as const;
    await meetFault(deposit.purchase, 'capture', fault, () => deposit.settle());
    await deposit.expectNothingKeptAhead();
    await deposit.settleHonestly();
    await deposit.expectOutcome({ capturedMinor: billMinor, isSettled: true });
  },
};

export const expiredHoldIsNotCaptured: HoldScenario = {
  ...SETTLING,
  id: 'hold-expired-before-capture',
  title:
    'If a hold has run out unnoticed before it is settled, nothing is booked as captured and the bill is invoiced.',
  dimension: 'exception-handling',
  async check(check) {
    const { deposit, billMinor } = await returnedWithBill(check);
    deposit.world.gateway.endHold(deposit.purchase.tradeId);
    check.step('The hold ran out, and the gateway released it. The notification is lost.');
    await deposit.settleHonestly();
    await deposit.expectOutcome({ capturedMinor: 0, isSettled: true, invoicedMinor: billMinor });
  },
};

export const expiryDuringCaptureIsBooked: HoldScenario = {
  ...SETTLING,
  id: 'hold-expired-during-capture',
  risks: ['race'],
  title:
    'If a hold runs out while the answer to a capture is on its way, both the capture and the release are booked.',
  dimension: 'exception-handling',
  severity: 'major',
  async check(check) {
    const deposit = await Deposit.withGoodsOut(check);
    const { purchase, world } = deposit;
    const amountMinor = purchase.share(10, 25);
    let isAcknowledged = false;
    const notify = async (): Promise<void> => {
      isAcknowledged = await purchase.send(purchase.notification('refund'));
    };
    const runOut = (): Promise<void> => {
      world.gateway.endHold(purchase.tradeId);
      check.step('The hold ran out, and the gateway released the rest.');
      return notify();
    };
    const held = { call: 'capture', at: 'reply', isPatient: true } as const;
    await overlap(purchase, held, () => deposit.deduct(amountMinor), runOut);
    // An app may put the news off until it knows what became of the capture.
    await eventually(
      () => isAcknowledged,
      Boolean,
      () => world.jobs.run().then(notify),
    );
    await deposit.expectOutcome({ capturedMinor: amountMinor, isSettled: false, hasRunOut: true });
  },
};

export const captureSurvivesCrash: HoldScenario = {
  ...SETTLING,
  id: 'crash-during-capture',
  risks: ['crash'],
  title:
    'A capture that went through just as the app died is booked once after the restart, and the rest is released.',
  exclusive: true,
  async check(check) {
    const { deposit, billMinor } = await returnedWithBill(check);
    await whileFaulty(deposit.purchase, 'capture', { kind: 'hold', at: 'reply' }, async (injected) => {
      const unanswered = deposit.settle();
      await awaitHit(deposit.purchase, 'capture', injected, unanswered);
      await crashAndRestart(check);
      await unanswered;
    });
    await deposit.expectOutcome({ capturedMinor: billMinor, isSettled: true });
  },
};
