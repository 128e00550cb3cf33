import fc from 'fast-check';
import type Stripe from 'stripe';
import { describe, expect, test } from 'vitest';
import { addPeriods, periodAround, prorate } from '../../../src/gateways/stripe/billing/periods.js';
import { itemOf, secondOf, startBilling } from './billing-world.js';
import { failureOf, idsOf } from './world.js';

const SEED = 9;

describe('invoices of their own', () => {
  test('one goes from a draft to paid, and its payment leads back to it', async () => {
    const { gateway, stripe, customer } = await startBilling();
    const waiting = await stripe.invoiceItems.create({ customer, amount: 700, currency: 'usd' });
    const { id, total } = await stripe.invoices.create({ customer });
    expect([total, idsOf(await stripe.invoiceItems.list({ pending: true }))]).toEqual([0, [waiting.id]]);
    const item = await stripe.invoiceItems.create({ customer, invoice: id, amount: 300 });
    await stripe.invoiceItems.create({ customer, invoice: id, amount: 200 });
    await stripe.invoiceItems.update(item.id, { amount: 400 });
    expect(await stripe.invoices.listLineItems(id, { limit: 1 })).toMatchObject({
      data: [{ amount: 400 }],
      has_more: true,
    });
    expect(await stripe.invoices.finalizeInvoice(id)).toMatchObject({
      status: 'open',
      number: expect.stringMatching(/-0001$/),
    });
    expect((await failureOf(stripe.invoiceItems.del(item.id))).code).toBe('invoice_not_editable');
    expect((await failureOf(stripe.invoices.del(id))).statusCode).toBe(400);

    const paid = await stripe.invoices.pay(id, { expand: ['payments'] });
    const payment_intent = String(paid.payments?.data[0]?.payment.payment_intent);
    expect(gateway.ledger.entries(payment_intent)).toMatchObject([{ kind: 'payment', amountMinor: 600 }]);
    const { data } = await stripe.invoicePayments.list({
      payment: { type: 'payment_intent', payment_intent },
    });
    expect(data).toMatchObject([{ invoice: id, status: 'paid', amount_paid: 600 }]);
    expect((await failureOf(stripe.invoices.voidInvoice(id))).statusCode).toBe(400);
  });

  test('voiding gives back the balance that was used, and paying out of band moves no money', async () => {
    const { stripe, customer, moved, eventTypes } = await startBilling();
    const openInvoice = async (): Promise<Stripe.Invoice> => {
      await stripe.invoiceItems.create({ customer, amount: 700, currency: 'usd' });
      const { id } = await stripe.invoices.create({ customer, pending_invoice_items_behavior: 'include' });
      return stripe.invoices.finalizeInvoice(id);
    };
    await stripe.customers.update(customer, { balance: -200 });
    await stripe.invoices.voidInvoice((await openInvoice()).id);
    const { id, amount_due } = await openInvoice();
    await stripe.invoices.markUncollectible(id);
    await stripe.invoices.pay(id, { paid_out_of_band: true });
    expect([amount_due, moved(), (await eventTypes()).at(-1)]).toEqual([500, [], 'invoice.paid']);
  });
});

describe('proration', () => {
  test('whatever the changes of seats, the money taken is the time used, to within rounding', async () => {
    const { gateway, customer, price, moved } = await startBilling();
    const post = (path: string, params: object) =>
      gateway.call('POST', path, params).body as Stripe.Subscription;
    const chargedSoFar = (): number => {
      const { balance } = gateway.call('GET', `/v1/customers/${customer}`).body as Stripe.Customer;
      return moved().reduce((sum, amount) => sum + amount, balance);
    };
    const change = fc.record({
      waitSeconds: fc.integer({ min: 0, max: 5 * 86_400 }),
      quantity: fc.integer({ min: 0, max: 40 }),
      proration_behavior: fc.constantFrom('create_prorations', 'always_invoice'),
    });
    const property = fc.property(fc.array(change, { maxLength: 5 }), (changes) => {
      const chargedBefore = chargedSoFar();
      const subscription = post('/v1/subscriptions', { customer, items: [{ price }] });
      const { id, current_period_start: start, current_period_end: end } = itemOf(subscription);
      const path = `/v1/subscriptions/${subscription.id}`;
      let [seats, seatSeconds] = [1, end - start];
      for (const { waitSeconds, quantity, proration_behavior } of changes) {
        gateway.clock.advance(waitSeconds * 1000);
        post(path, { items: [{ id, quantity }], proration_behavior });
        seatSeconds += (quantity - seats) * (end - gateway.clock.now() / 1000);
        seats = quantity;
      }
      gateway.call('DELETE', path, { invoice_now: true });
      const usedMinor = (1000 * seatSeconds) / (end - start);
      const chargedMinor = chargedSoFar() - chargedBefore;
      expect(Number.isInteger(chargedMinor)).toBe(true);
      // Each change rounds a credit and a debit, by at most half a unit each.
      expect(Math.abs(chargedMinor - usedMinor)).toBeLessThanOrEqual(changes.length);
    });
    fc.assert(property, { seed: SEED, numRuns: 40 });
  });

  test('every second lies in exactly one period, and its share is exact', () => {
    const second = fc.integer({ min: secondOf('2000-01-01'), max: secondOf('2100-01-01') });
    const cadence = fc.record({
      interval: fc.constantFrom('day', 'week', 'month', 'year'),
      interval_count: fc.integer({ min: 1, max: 3 }),
    });
    const property = fc.property(
      second,
      second,
      cadence,
      fc.nat(99_999_999),
      (anchor, now, every, amount) => {
        const period = periodAround(anchor, every, now);
        expect(period.start <= now && now < period.end).toBe(true);
        expect(periodAround(anchor, every, period.end).start).toBe(period.end);
        expect(periodAround(anchor, every, anchor)).toEqual({
          start: anchor,
          end: addPeriods(anchor, every, 1),
        });
        expect([prorate(amount, period, period.start), prorate(amount, period, period.end)]).toEqual([
          amount,
          0,
        ]);
        const exact = amount * ((period.end - now) / (period.end - period.start));
        expect(Math.abs(prorate(amount, period, now) - exact)).toBeLessThanOrEqual(0.500_001);
      },
    );
    fc.assert(property, { seed: SEED, numRuns: 200 });
  });
});
