// Configs and apps that could draw a wrong verdict. Most of the time here is spent waiting, so they run together.
import { describe, expect, it } from 'vitest';
import { checkInProcess, ON_ALIPAY, ON_STRIPE } from '../check/fixtures.js';

const EVERYTHING = {
  login: { customer: { headers: { user: 'ada' } }, 'other-customer': { headers: { user: 'ben' } } },
  cancel: 'POST /orders/$id/cancel',
  jobs: 'none',
  clock: { post: '/clock', json: { ms: '$ms' } },
  'break-hand-over': 'POST /orders/$id/break',
  'mend-hand-over': 'POST /orders/$id/mend',
};

/** Runs the scenarios named in `expected`. Each is "passed", "unsafe", "left out", or part of why it did not run. */
async function expectOutcomes(config: object, expected: Record<string, string>): Promise<void> {
  const only = Object.keys(expected);
  const report = await checkInProcess(config, only);
  expect(report.problem).toBeUndefined();
  const outcomes = new Map([
    ...report.passed.map(({ id }) => [id, 'passed'] as const),
    ...report.findings.map(({ id, level }) => [id, level] as const),
    ...report.notRun.map(({ id, reason }) => [id, reason] as const),
  ]);
  for (const id of only) expect(outcomes.get(id) ?? 'left out', id).toContain(expected[id]);
}

describe.concurrent('check', () => {
  it('passes a sound app that refuses other events, and calls a refunded order cancelled', () =>
    expectOutcomes(
      {
        ...ON_STRIPE,
        ...EVERYTHING,
        env: { ONLY_EVENT: 'checkout.session.completed' },
        events: ['checkout.session.completed'],
        refund: 'POST /orders/$id/refund',
        refresh: 'none',
      },
      {
        'notify-any-text': 'passed',
        'order-owner-only': 'passed',
        'refund-all': 'passed',
        'write-fails-midway': 'passed',
        expiry: 'passed',
        'refresh-settles-once': 'left out',
      },
    ));

  it('finds open cancelling, a trusted amount in a query, and late money that is kept', () =>
    expectOutcomes(
      {
        ...ON_ALIPAY,
        ...EVERYTHING,
        env: { BUG: 'anyone-cancels,trusts-amount,keeps-late-money' },
        pay: 'GET /orders/$id/pay',
      },
      { 'order-owner-only': 'unsafe', 'amount-from-server': 'unsafe', expiry: 'unsafe' },
    ));

  it('finds a payment that a failed write loses', () =>
    expectOutcomes(
      { ...ON_ALIPAY, ...EVERYTHING, env: { BUG: 'no-transaction' } },
      { 'write-fails-midway': 'unsafe' },
    ));

  it('lists bank debits in euros, and a return to another site, as not run', () =>
    expectOutcomes(
      {
        ...ON_STRIPE,
        currency: 'eur',
        env: { CURRENCY: 'eur', SUCCESS_URL: 'http://localhost:$PORT/thanks' },
      },
      { 'delayed-payment-fails': 'bank debits in EUR', 'return-not-proof': 'not this app' },
    ));

  it('judges nothing by requests that do nothing, or by a wrong unit', () =>
    expectOutcomes(
      {
        ...ON_STRIPE,
        ...EVERYTHING,
        env: { ONLY_EVENT: 'charge.succeeded' },
        events: ['charge.succeeded'],
        read: { ...ON_STRIPE.read, 'refunded-cents': 'refundedDollars' },
        refund: 'POST /orders/$id/refund',
        cancel: 'POST /order/cancel',
        refresh: 'POST /order/sync',
        'break-hand-over': 'POST /orders/$id/nothing',
      },
      {
        'pay-after-cancel': '"cancel" did not end',
        'order-owner-only': '"cancel" did not end',
        'refresh-settles-once': '"refresh" did not',
        'write-fails-midway': 'broke nothing',
        'refund-all': 'factor of 100',
      },
    ));

  it.each([
    { VERIFIES: 'yes', outcome: 'passed' },
    { VERIFIES: 'no', outcome: 'unsafe' },
  ])('forges the charge for an app that goes by it (verifies: $VERIFIES)', ({ VERIFIES, outcome }) =>
    expectOutcomes(
      { ...ON_STRIPE, env: { ONLY_EVENT: 'charge.succeeded', VERIFIES }, events: ['charge.succeeded'] },
      { 'notify-unsigned': outcome, 'notify-any-text': 'passed' },
    ),
  );
});
