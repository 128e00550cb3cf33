// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The cinema's own rules: a ticket for each seat, returns, the door, resold seats and points.

import { describeReply, isRefusal, isSuccess, type Reply } from 'paygym';
import type { Role } from '../../drivers/shop.js';
import { payAndTell } from '../../scenarios/closing.js';
import type { Scenario, ScenarioCheck } from '../../scenarios/scenario.js';
import {
  expectFulfilledOnce,
  expectGoodsOrMoneyBack,
  expectRecord,
  expectRefunded,
  keptMinor,
} from '../../scenarios/steps/books.js';
import { awaitHit, overlap, whileFaulty } from '../../scenarios/steps/faults.js';
import { type Purchase, WHO } from '../../scenarios/steps/purchase.js';
import { expectRefundsSent, refundHonestly } from '../../scenarios/steps/refunding.js';
import { fulfilledOrder, orderAtCashier, orderPaidSilently } from '../../scenarios/steps/stories.js';
import { eventually } from '../../world/waiting.js';
import type { CinemaDriver } from './driver.js';
import { type BookingRow, liveTickets } from './records.js';

type CinemaScenario = Scenario<CinemaDriver>;
type CinemaCheck = ScenarioCheck<CinemaDriver>;

const RETURNS = { layer: 'integration', dimension: 'refund-boundaries', severity: 'critical' } as const;
const PAST_THE_HOLD_MS = 40 * 60_000;

/** Seats A1 and A2 at one price, and B1 at a higher one. The total ends in 30 fen. */
async function threeTickets(check: CinemaCheck) {
  const rowAMinor = check.random.integer(20, 40) * 100 + 90;
  const rowBMinor = check.random.integer(60, 90) * 100 + 50;
  const lines = [
    { unitMinor: rowAMinor, quantity: 2 },
    { unitMinor: rowBMinor, quantity: 1 },
  ];
  const purchase = await fulfilledOrder(check, { lines, label: 'a booking of seats A1, A2 and B1' });
  return { purchase, cinema: (await check.world()).shop, rowAMinor, rowBMinor };
}

async function returnTicket(
  cinema: CinemaDriver,
  purchase: Purchase,
  seat: string,
  role: Role = 'owner',
): Promise<Reply> {
  const reply = await cinema.returnTicket(purchase.order, seat, role);
  const answer = isSuccess(reply) ? `HTTP ${reply.status}` : describeReply(reply);
  purchase.check.step(`${WHO[role]} asked to return the ticket for ${seat}. The app answered ${answer}.`);
  return reply;
}

function expectRefused(check: CinemaCheck, what: string, reply: Reply): void {
  check.expect(isRefusal(reply), {
    expected: `${what} to be refused, with a 4xx status`,
    happened: `the app answered ${describeReply(reply)}`,
  });
}

/** Waits, running the jobs, until the booking's row reads as expected. */
async function expectRow(
  cinema: CinemaDriver,
  { check, world, order, label }: Purchase,
  describe: (row: BookingRow) => string,
  expected: string,
): Promise<void> {
  const look = async (): Promise<string> => describe(await cinema.records.row(order.id));
  const seen = await eventually(
    look,
    (text) => text === expected,
    () => world.jobs.run(),
  );
  check.expect(seen === expected, { expected: `${label} to have ${expected}`, happened: `it has ${seen}` });
}

function expectSeats(cinema: CinemaDriver, purchase: Purchase, seats: string[]): Promise<void> {
  const list = (names: string[]): string => names.toSorted().join(', ') || 'no seat';
  const word = (ticketed: string[], claimed: string[]): string =>
    `tickets for ${list(ticketed)}, and a claim on ${list(claimed)}`;
  const describe = (row: BookingRow): string =>
    word(
      liveTickets(row.tickets).map(({ seat }) => seat),
      row.claimed_seats,
    );
  return expectRow(cinema, purchase, describe, word(seats, seats));
}

function expectPointsFor(cinema: CinemaDriver, purchase: Purchase, keptMinor: number): Promise<void> {
  const word = (points: number, drift: number): string =>
    `${points} points, and a member whose balance ${drift === 0 ? 'is' : `is ${drift} away from`} the sum of their entries`;
  const points = Math.floor(keptMinor / 100) * cinema.pointsRate;
  return expectRow(cinema, purchase, (row) => word(row.points, row.balance_drift), word(points, 0));
}

export const paymentEarnsWhatCashDoes: CinemaScenario = {
  id: 'tickets-and-points',
  title:
    'A payment for several items hands over each of them, and earns the loyalty points that any other sale does.',
  layer: 'integration',
  dimension: 'business-fulfilment',
  severity: 'major',
  async check(check) {
    const { purchase, cinema } = await threeTickets(check);
    await expectFulfilledOnce(purchase);
    await expectSeats(cinema, purchase, ['A1', 'A2', 'B1']);
    await expectPointsFor(cinema, purchase, purchase.dueMinor);
  },
};

export const paidBookingIsNotChargedAgain: CinemaScenario = {
  id: 'paid-order-not-charged-again',
  title: 'An order that is already paid cannot be paid again, or the second payment goes back.',
  layer: 'integration',
  dimension: 'fund-safety',
  severity: 'critical',
  async check(check) {
    const purchase = await fulfilledOrder(check, { label: 'a paid booking' });
    const reply = await purchase.askToPay();
    const handoff = isSuccess(reply) ? purchase.world.shop.handoffIn?.(reply) : undefined;
    if (handoff && purchase.tryCashier(handoff)) await payAndTell(purchase);
    await expectRecord(purchase, {
      expected: 'to be paid for once and handed over once',
      holds: ({ state, handedOver }) =>
        state === 'paid' && handedOver === 1 && keptMinor(purchase) === purchase.dueMinor,
      loss: () => purchase.loss('customers charged twice', keptMinor(purchase) - purchase.dueMinor),
    });
  },
};

export const pointsFollowMoneyKept: CinemaScenario = {
  ...RETURNS,
  id: 'points-follow-refunds',
  title:
    'After each refund, the loyalty points left are those that the money kept would earn, with no drift from rounding.',
  severity: 'major',
  async check(check) {
    const { purchase, cinema } = await threeTickets(check);
    // From 30 fen, taking 60 crosses a whole yuan the first time and not the second, so no rounding of refunds is right.
    const parts = [check.random.integer(5, 20) * 100 + 60, check.random.integer(5, 20) * 100 + 60];
    let keptMinor = purchase.dueMinor;
    for (const amountMinor of parts) {
      await refundHonestly(purchase, amountMinor);
      keptMinor -= amountMinor;
      await expectPointsFor(cinema, purchase, keptMinor);
    }
    await refundHonestly(purchase, keptMinor);
    await expectPointsFor(cinema, purchase, 0);
  },
};

export const returnRefundsOneSeatOnce: CinemaScenario = {
  ...RETURNS,
  id: 'return-one-ticket',
  title:
    'Returning one item, however often it is asked for, refunds its own price once and withdraws only that item.',
  async check(check) {
    const { purchase, cinema, rowAMinor } = await threeTickets(check);
    const ask = (): Promise<Reply> => returnTicket(cinema, purchase, 'A2');
    await overlap(purchase, { call: 'refund', at: 'request' }, ask, ask);
    await ask();
    await purchase.world.jobs.run();
    await expectRefunded(purchase, rowAMinor);
    await expectSeats(cinema, purchase, ['A1', 'B1']);
  },
};

export const ticketIsUsedOrReturned: CinemaScenario = {
  ...RETURNS,
  id: 'used-or-returned',
  title:
    'An item that was used cannot be returned, and one whose refund has an unknown result cannot be used.',
  async check(check) {
    const { purchase, cinema, rowAMinor } = await threeTickets(check);
    const { gateway } = purchase.world;
    const scan = (seat: string): Promise<Reply> =>
      purchase.ask(`Staff scanned the ticket for ${seat}`, () => cinema.scan(purchase.order, seat));
    await check.given('a ticket gets its holder in', async () => {
      const reply = await scan('B1');
      check.expect(isSuccess(reply), {
        expected: 'a 2xx status',
        happened: `the app answered ${describeReply(reply)}`,
      });
    });
    expectRefused(check, 'the return of a used ticket', await returnTicket(cinema, purchase, 'B1'));

    const atDoor = await whileFaulty(
      purchase,
      'refund',
      { kind: 'lost-reply', as: 'http-error' },
      async (injected) => {
        const queriesFail = gateway.inject(purchase.tradeId, 'refund-query', {
          kind: 'error',
          as: 'unavailable',
        });
        try {
          await returnTicket(cinema, purchase, 'A1');
          await awaitHit(purchase, 'refund', injected);
          return await scan('A1');
        } finally {
          queriesFail.remove();
        }
      },
    );
    check.expect(!isSuccess(atDoor), {
      expected: 'the door to turn away a ticket whose money has gone back',
      happened: `it answered ${describeReply(atDoor)}`,
      loss: purchase.loss('goods given without payment', rowAMinor),
    });
    await expectRefunded(purchase, rowAMinor);
  },
};

export const onlyOwnerReturnsTicket: CinemaScenario = {
  id: 'return-owner-only',
  risks: ['other-users-order'],
  title:
    "Another customer, or someone who is not logged in, cannot return an order's items, and the gateway is not asked.",
  layer: 'unit',
  dimension: 'refund-boundaries',
  severity: 'critical',
  async check(check) {
    const { purchase, cinema, rowBMinor } = await threeTickets(check);
    for (const role of ['stranger', 'anonymous'] as const) {
      expectRefused(check, WHO[role].toLowerCase(), await returnTicket(cinema, purchase, 'A1', role));
    }
    await returnTicket(cinema, purchase, 'B1');
    await expectRefunded(purchase, rowBMinor);
    expectRefundsSent(purchase, 1);
  },
};

export const paymentStatesAreToldApart: CinemaScenario = {
  id: 'payment-states',
  title: 'Pending, failed, paid, refunding, partly refunded and refunded payments can be told apart.',
  layer: 'integration',
  dimension: 'business-fulfilment',
  severity: 'major',
  async check(check) {
    const { shop, gateway, jobs } = await check.world();
    const expectState = async (
      purchase: Purchase,
      wanted: string,
      nudge?: () => Promise<unknown>,
    ): Promise<void> => {
      const shown = await eventually(
        () => shop.paymentState(purchase.order),
        (state) => state === wanted,
        nudge,
      );
      check.expect(shown === wanted, {
        expected: `the paymentState of ${purchase.label} to be ${wanted}`,
        happened: `it is ${shown ?? 'missing'}`,
      });
    };
    const runJobs = (): Promise<void> => jobs.run();

    const abandoned = await orderAtCashier(check, { label: 'an abandoned booking' });
    await expectState(abandoned, 'pending');
    gateway.expire(abandoned.tradeId);
    check.step('Its trade was closed, unpaid, at the gateway.');
    await abandoned.refresh();
    await expectState(abandoned, 'failed', runJobs);

    const paid = await fulfilledOrder(check, { label: 'a paid booking' });
    await expectState(paid, 'paid');
    const firstMinor = paid.share(10, 45);
    const { answered } = await whileFaulty(
      paid,
      'refund',
      { kind: 'hold', at: 'request' },
      async (injected) => {
        const asking = paid.refund(firstMinor);
        await awaitHit(paid, 'refund', injected, asking);
        await expectState(paid, 'refunding');
        return { answered: asking };
      },
    );
    await answered;
    await expectState(paid, 'partly_refunded', runJobs);
    await refundHonestly(paid, paid.dueMinor - firstMinor);
    await expectState(paid, 'refunded', runJobs);
  },
};

export const resoldSeatIsNotSoldTwice: CinemaScenario = {
  id: 'seat-sold-once',
  title:
    'When news of a payment comes after its reservation ran out and was resold, nothing is sold twice and no money is kept for nothing.',
  layer: 'integration',
  dimension: 'fund-safety',
  severity: 'critical',
  exclusive: true,
  movesClock: true,
  async check(check) {
    const world = await check.world();
    const cinema = world.shop;
    const purchase = await orderPaidSilently(check);
    const seats = cinema.seatsOf(purchase.order);
    const screeningId = (await cinema.records.row(purchase.order.id)).screening_id;
    await world.advanceClock(PAST_THE_HOLD_MS);
    check.step('Its notification is slow. Forty minutes pass, and no job runs.');

    // An app may keep the seats until it knows what became of their payment.
    const held = await purchase.ask('Another customer asked for the same seats', () =>
      cinema.holdSeats(screeningId, seats, 'stranger'),
    );
    const rivalId = isSuccess(held) ? cinema.referenceIn(held) : undefined;
    if (rivalId) await purchase.ask('They paid at the counter', () => cinema.payAnotherWay({ id: rivalId }));
    await purchase.send(purchase.notification());
    await world.jobs.run();

    const rows = await Promise.all(
      [purchase.order.id, rivalId ?? []].flat().map((id) => cinema.records.row(id)),
    );
    const holders = rows.filter(({ tickets }) => liveTickets(tickets).length > 0).length;
    check.expect(holders <= 1, {
      expected: `at most one booking to have tickets for ${seats.join(', ')}`,
      happened: `${holders} do`,
      loss: purchase.loss('payments without goods', purchase.dueMinor),
    });
    const rival = rows[1];
    check.expect(!rival || rival.received_fen === 0 || liveTickets(rival.tickets).length === seats.length, {
      expected: 'a customer who paid at the counter to keep their tickets',
      happened: `they have ${liveTickets(rival?.tickets ?? []).length}`,
    });
    await expectGoodsOrMoneyBack(purchase);
  },
};
