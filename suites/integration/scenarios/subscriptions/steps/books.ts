// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Expectations about an account. Each compares the app with the gateway.
import { isDeepStrictEqual } from 'node:util';
import { describeReply, isSuccess, type Reply } from 'paygym';
import type { Bill, BillingRecord } from '../../../drivers/subscriptions.js';
import { eventually } from '../../../world/waiting.js';
import { dayAt } from '../../agreements/steps/calendar.js';
import type { Payer } from './payer.js';

type Nudge = () => Promise<unknown>;

interface Books {
  payments: BillingRecord['invoices'];
  periods: BillingRecord['periods'];
  bills: Bill[];
  months: Bill[];
  /** What the app has booked, or handed over, beyond the money that was kept. */
  excessMinor: number;
}

function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

/** The ledger is read second, so a period that it does not cover was really given too early. */
async function readBooks(payer: Payer): Promise<Books> {
  const { invoices, periods } = await payer.world.shop.record(payer.account);
  const payments = invoices.filter(({ state, dueMinor }) => state === 'paid' && dueMinor !== 0);
  const bills = payer.paidBills;
  const months = bills.filter(({ kind }) => kind === 'month');
  const overBooked =
    sum(payments.map(({ dueMinor }) => dueMinor)) - sum(bills.map(({ keptMinor }) => keptMinor));
  const overGiven = (periods.length - months.length) * payer.account.priceMinor;
  return { payments, periods, bills, months, excessMinor: Math.max(overBooked, overGiven) };
}

function isBalanced({ payments, periods, bills, months }: Books): boolean {
  const booked = payments.map(({ reference, dueMinor }) => [reference, dueMinor]);
  const paid = bills.map(({ id, keptMinor }) => [id, keptMinor]);
  const given = periods.map(({ reference, firstDay, lastDay }) => [reference, firstDay, lastDay]);
  const bought = months.map(({ id, startsAt, endsAt }) => [id, dayAt(startsAt), dayAt(endsAt)]);
  return isDeepStrictEqual(booked.sort(), paid.sort()) && isDeepStrictEqual(given.sort(), bought.sort());
}

function judge(payer: Payer, books: Books, holds: boolean, expected: string): void {
  const { gateway } = payer.world;
  const list = (parts: string[]): string => parts.join(', ') || 'nothing';
  const paid = books.bills.map(
    ({ id, keptMinor, startsAt, endsAt }) =>
      `${gateway.format(keptMinor)} (${id}) for ${dayAt(startsAt)} to ${dayAt(endsAt)}`,
  );
  const booked = books.payments.map(
    ({ reference, dueMinor }) => `${gateway.format(dueMinor)} (${reference})`,
  );
  const periods = books.periods.map(({ firstDay, lastDay }) => `${firstDay} to ${lastDay}`);
  const unserved = books.months.filter(
    ({ endsAt }) => !books.periods.some(({ lastDay }) => lastDay >= dayAt(endsAt)),
  );
  const loss =
    books.excessMinor > 0
      ? { label: 'goods given without payment', amount: books.excessMinor }
      : { label: 'payments without goods', amount: sum(unserved.map(({ keptMinor }) => keptMinor)) };
  payer.check.expect(holds, {
    expected,
    happened: `${gateway.name} kept ${list(paid)}; the app booked ${list(booked)}, and its paid periods are ${list(periods)}`,
    loss: { ...loss, unit: gateway.currency },
  });
}

/** Waits until this many months are paid, and each payment is booked once, with the days that it bought. */
export async function expectMonths(payer: Payer, count: number, nudge: Nudge = payer.carryOn): Promise<void> {
  const holds = (books: Books): boolean => isBalanced(books) && books.months.length === count;
  const isDecided = (books: Books): boolean => holds(books) || books.excessMinor > 0;
  const books = await eventually(() => readBooks(payer), isDecided, nudge);
  const expected = `${count} paid month${count === 1 ? '' : 's'}, and each payment booked once with the days that it bought`;
  judge(payer, books, holds(books), expected);
}

export async function expectNothingGivenAway(payer: Payer): Promise<void> {
  const books = await readBooks(payer);
  judge(payer, books, books.excessMinor <= 0, 'nothing that has not been paid for');
}

/** The newest subscription is stored with the status that it has at the gateway. */
export async function expectStatusStored(payer: Payer, nudge: Nudge = payer.carryOn): Promise<void> {
  const look = async () => {
    const { subscriptions } = await payer.world.shop.record(payer.account);
    const { id, status } = payer.subscription;
    return { id, status, stored: subscriptions.filter((row) => row.id === id).map((row) => row.status) };
  };
  const holds = ({ status, stored }: Awaited<ReturnType<typeof look>>) => isDeepStrictEqual(stored, [status]);
  const seen = await eventually(look, holds, nudge);
  payer.check.expect(holds(seen), {
    expected: `${seen.id} to be stored as ${seen.status}`,
    happened: seen.stored.length > 0 ? `it is stored as ${seen.stored.join(' and ')}` : 'it is not stored',
  });
}

/** Both the newest paid period and what the account may use today. */
export async function expectSeats(payer: Payer, seats: number, nudge: Nudge = payer.carryOn): Promise<void> {
  const { shop, gateway } = payer.world;
  const look = async () => ({
    stored: (await shop.record(payer.account)).periods.at(-1)?.seats ?? 0,
    usable: (await shop.claim(payer.account)).seats,
  });
  const holds = ({ stored, usable }: Awaited<ReturnType<typeof look>>) =>
    stored === seats && usable === seats;
  const seen = await eventually(look, holds, nudge);
  payer.check.expect(holds(seen), {
    expected: `the account to have the ${seats} seats that it has paid for`,
    happened: `its paid period has ${seen.stored}, and it may use ${seen.usable}`,
    loss: {
      label: seen.usable > seats ? 'goods given without payment' : 'payments without goods',
      amount: Math.abs(shop.priceOf(seen.usable) - shop.priceOf(seats)),
      unit: gateway.currency,
    },
  });
}

/** `why` reads like "one month". */
export function expectKept(payer: Payer, dueMinor: number, why: string, slackMinor = 0): void {
  const { gateway } = payer.world;
  const excessMinor = payer.keptMinor - dueMinor;
  payer.check.expect(Math.abs(excessMinor) <= slackMinor, {
    expected: `the owner to have paid ${slackMinor > 0 ? 'about ' : ''}${gateway.format(dueMinor)}, for ${why}`,
    happened: `they have paid ${gateway.format(payer.keptMinor)}`,
    loss: {
      label: excessMinor > 0 ? 'customers charged twice' : 'goods given without payment',
      amount: Math.abs(excessMinor),
      unit: gateway.currency,
    },
  });
}

/** The first month and, from now until its end, the difference to this many seats. */
export function expectProrated(payer: Payer, seats: number): void {
  const { shop, gateway } = payer.world;
  const { startsAt = 0, endsAt = 1 } = payer.paidBills[0] ?? {};
  const differenceMinor = shop.priceOf(seats) - payer.account.priceMinor;
  const dueMinor = Math.round((differenceMinor * (endsAt - gateway.now())) / (endsAt - startsAt));
  // Each line is rounded, and the clock has run on a little.
  const slackMinor = Math.ceil(differenceMinor / 1000) + 5;
  const why = `one month and the rest of it with ${seats} seats`;
  expectKept(payer, payer.account.priceMinor + dueMinor, why, slackMinor);
}

export async function expectRenewing(
  payer: Payer,
  count: number,
  nudge: Nudge = payer.carryOn,
): Promise<void> {
  const look = () => payer.subscriptions.filter(({ renewsAt }) => renewsAt !== undefined).length;
  const seen = await eventually(look, (renewing) => renewing === count, nudge);
  const { name, currency } = payer.world.gateway;
  payer.check.expect(seen === count, {
    expected: `${count} of the account's subscriptions to be set to renew at ${name}`,
    happened: `${seen} ${seen === 1 ? 'is' : 'are'}`,
    loss: {
      label: 'customers charged twice',
      amount: Math.max(seen - count, 0) * payer.account.priceMinor,
      unit: currency,
    },
  });
}

/** `what` reads like "cancelling". */
export function expectAccepted(payer: Payer, what: string, reply: Reply): void {
  payer.check.expect(isSuccess(reply), {
    expected: `${what} to work`,
    happened: `the app answered ${describeReply(reply)}`,
  });
}

/** `what` reads like "a stranger's request". */
export function expectRefused(payer: Payer, what: string, reply: Reply): void {
  payer.check.expect(reply.status >= 400 && reply.status < 500, {
    expected: `${what} to be refused with a 4xx`,
    happened: `the app answered ${describeReply(reply)}`,
  });
}
