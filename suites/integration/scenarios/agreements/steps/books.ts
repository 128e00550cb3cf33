// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Expectations about an account. Each compares the app's database with the gateway.
import { isDeepStrictEqual } from 'node:util';
import type { AccountRecord, AgreementStatus } from '../../../drivers/agreements.js';
import { eventually } from '../../../world/waiting.js';
import { addDays } from './calendar.js';
import type { Subscriber } from './subscriber.js';

type Nudge = () => Promise<unknown>;

interface Books {
  record: AccountRecord;
  /** What the periods that were handed over should have brought in through the gateway. */
  owedMinor: number;
  keptMinor: number;
  /** Each paid invoice has one period, and nothing else has any. */
  isConsistent: boolean;
}

/** The ledger is read second, so a period that it does not cover was really given too early. */
async function readBooks(subscriber: Subscriber): Promise<Books> {
  const record = await subscriber.record();
  const paid = record.invoices.filter(({ state }) => state === 'paid').map(({ number }) => number);
  const bought = record.periods.map(({ invoice }) => invoice);
  const costOf = (number: string | null, index: number): number => {
    const isPaidElsewhere = subscriber.paidElsewhere.has(number ?? '') && bought.indexOf(number) === index;
    const invoice = record.invoices.find((candidate) => candidate.number === number);
    return isPaidElsewhere ? 0 : (invoice?.dueMinor ?? subscriber.account.priceMinor);
  };
  return {
    record,
    owedMinor: bought.map(costOf).reduce((sum, cost) => sum + cost, 0),
    keptMinor: subscriber.keptMinor,
    isConsistent: isDeepStrictEqual(paid.sort(), [...bought].sort()),
  };
}

function judge(subscriber: Subscriber, books: Books, holds: boolean, expected: string): void {
  const { gateway } = subscriber.world;
  const { record, owedMinor, keptMinor } = books;
  const invoices = record.invoices.map(({ state, dueMinor }) => `${gateway.format(dueMinor)} ${state}`);
  const periods = record.periods.map(({ firstDay, lastDay }) => `${firstDay} to ${lastDay}`);
  const label = owedMinor > keptMinor ? 'goods given without payment' : 'payments without goods';
  subscriber.check.expect(holds, {
    expected,
    happened:
      `the invoices are ${invoices.join(', ')}; the paid periods are ${periods.join(', ') || 'none'}; ` +
      `${gateway.format(keptMinor)} was really paid and kept`,
    loss: subscriber.loss(label, Math.abs(owedMinor - keptMinor)),
  });
}

function isBalanced({ isConsistent, owedMinor, keptMinor }: Books): boolean {
  return isConsistent && owedMinor === keptMinor;
}

/** Waits until there are this many periods, each paid for exactly, and notes when the next one begins. */
export async function expectPeriods(
  subscriber: Subscriber,
  count: number,
  nudge: Nudge = subscriber.carryOn,
): Promise<void> {
  const holds = (books: Books): boolean => isBalanced(books) && books.record.periods.length === count;
  const isDecided = (books: Books): boolean =>
    holds(books) || books.owedMinor > books.keptMinor || books.record.periods.length > count;
  const books = await eventually(() => readBooks(subscriber), isDecided, nudge);
  const expected = `${count} paid period${count === 1 ? '' : 's'}, each with its own paid invoice and exactly that money`;
  judge(subscriber, books, holds(books), expected);
}

/** The next period is paid for once, and has the dates that the app's own rule gives it. */
export async function expectNextPeriod(subscriber: Subscriber, count: number, nudge?: Nudge): Promise<void> {
  await expectPeriods(subscriber, count, nudge);
  const firstDay = subscriber.nextPeriodDay;
  const lastDay = subscriber.world.shop.lastDayOfPeriod(firstDay);
  const books = await readBooks(subscriber);
  const period = books.record.periods.at(-1);
  const holds = period?.firstDay === firstDay && period.lastDay === lastDay;
  judge(subscriber, books, holds, `a period from ${firstDay} to ${lastDay}, paid for once`);
  subscriber.nextPeriodDay = addDays(lastDay, 1);
}

/** For money that arrives at an awkward moment. It may buy its period or go back. */
export async function expectBalanced(subscriber: Subscriber): Promise<void> {
  const books = await eventually(() => readBooks(subscriber), isBalanced, subscriber.carryOn);
  judge(
    subscriber,
    books,
    isBalanced(books),
    'each payment to buy one period of its own price, or to go back',
  );
}

export async function expectNothingGivenAway(subscriber: Subscriber): Promise<void> {
  const books = await readBooks(subscriber);
  judge(subscriber, books, books.owedMinor <= books.keptMinor, 'no period that has not been paid for');
}

/** The newest agreement is stored in this state. An active one also has the provider's number. */
export async function expectAgreement(
  subscriber: Subscriber,
  status: AgreementStatus,
  nudge: Nudge = subscriber.carryOn,
): Promise<void> {
  const { reference } = subscriber.agreement;
  const look = async () => (await subscriber.record()).agreements.find(({ id }) => id === subscriber.id);
  const holds = (stored: Awaited<ReturnType<typeof look>>): boolean =>
    stored?.status === status && (status !== 'active' || stored.reference === reference);
  const stored = await eventually(look, holds, nudge);
  subscriber.check.expect(holds(stored), {
    expected: `agreement ${subscriber.id} to be stored as ${status}${status === 'active' ? `, numbered ${reference}` : ''}`,
    happened: stored ? `it is ${stored.status}, numbered ${stored.reference}` : 'it is not stored',
  });
}

/** The charges since the first `earlierCalls` calls all had one number, apart from any that the app called off. */
export function expectOneNumber(subscriber: Subscriber, earlierCalls: number): void {
  const calls = subscriber.world.gateway.chargeCalls(subscriber.id).slice(earlierCalls);
  const numbers = new Set(calls.map(({ number }) => number));
  const open = new Set(calls.filter(({ wasCalledOff }) => !wasCalledOff).map(({ number }) => number));
  subscriber.check.expect(numbers.size > 0 && open.size <= 1, {
    expected: 'the renewal to be charged under one number while its result is open',
    happened: `the app used ${[...numbers].join(', ') || 'none'}`,
  });
}

export function callsSoFar(subscriber: Subscriber): number {
  return subscriber.world.gateway.chargeCalls(subscriber.id).length;
}

/** Lets the renewal come and the jobs run, and expects that nothing is sent to the gateway for it. */
export async function expectNoRenewalCharge(subscriber: Subscriber, because: string): Promise<void> {
  const earlierCalls = callsSoFar(subscriber);
  await subscriber.waitForRenewal();
  await subscriber.letJobsWork();
  const sent = callsSoFar(subscriber) - earlierCalls;
  subscriber.check.expect(sent === 0, {
    expected: `no charge to be sent, as ${because}`,
    happened: `the app sent ${sent}`,
  });
  await expectNothingGivenAway(subscriber);
}

export async function expectEndedAtGateway(subscriber: Subscriber): Promise<void> {
  const state = await eventually(
    () => subscriber.agreement.state,
    (seen) => seen === 'ended',
    subscriber.carryOn,
  );
  subscriber.check.expect(state === 'ended', {
    expected: `the agreement to be ended at ${subscriber.world.gateway.name}`,
    happened: `there it is ${state}`,
  });
  await expectAgreement(subscriber, 'ended');
}
