import { describe, expect, test } from 'vitest';
import { BASIL, itemOf, secondOf, startBilling } from './billing-world.js';
import { createSdk, failureOf, idsOf } from './world.js';

describe('renewals', () => {
  test("a plan from 10 March, renewed on 10 April, is paid until 10 May, though the invoice's own period lags", async () => {
    const { gateway, subscribe, goTo, latestInvoice, moved } = await startBilling('2027-03-10');
    const { id } = await subscribe({ metadata: { team: 'a' } });
    goTo('2027-04-10');
    expect(await latestInvoice(id)).toMatchObject({ status: 'draft', billing_reason: 'subscription_cycle' });
    expect(moved()).toEqual([1000]);

    goTo('2027-04-10T01:00');
    const invoice = await latestInvoice(id);
    expect(invoice).toMatchObject({
      status: 'paid',
      amount_paid: 1000,
      period_start: secondOf('2027-03-10'),
      period_end: secondOf('2027-04-10'),
      parent: { subscription_details: { subscription: id, metadata: { team: 'a' } } },
      lines: { data: [{ period: { start: secondOf('2027-04-10'), end: secondOf('2027-05-10') } }] },
    });
    for (const gone of ['subscription', 'payment_intent', 'charge', 'paid'])
      expect(invoice).not.toHaveProperty(gone);
    expect(moved()).toEqual([1000, 1000]);
    for (const sdk of [createSdk(gateway), createSdk(gateway, BASIL)]) {
      const subscription = await sdk.subscriptions.retrieve(id);
      expect(subscription).not.toHaveProperty('current_period_end');
      expect(itemOf(subscription).current_period_end).toBe(secondOf('2027-05-10'));
    }
  });

  test('an anchor on the 31st bills on the last day of short months, and then goes back', async () => {
    const { stripe, subscribe, goTo } = await startBilling('2027-12-31');
    const { id } = await subscribe();
    goTo('2028-05-01');
    const { data } = await stripe.invoices.list({ subscription: id, status: 'paid' });
    const days = ['2028-04-30', '2028-03-31', '2028-02-29', '2028-01-31', '2027-12-31'];
    expect(data.map(({ created }) => created)).toEqual(days.map(secondOf));
  });

  test('a failed renewal moves the period on, is tried four times, and ends the subscription', async () => {
    const { gateway, stripe, customer, subscribe, goTo, latestInvoice, moved } = await startBilling();
    const { id } = await subscribe();
    await stripe.webhookEndpoints.create({
      url: 'http://127.0.0.1/hook',
      enabled_events: ['invoice.payment_failed'],
    });
    gateway.buyer.setFunds(customer, false);
    goTo('2027-05-02');
    expect(await stripe.subscriptions.retrieve(id)).toMatchObject({
      status: 'past_due',
      items: { data: [{ current_period_end: secondOf('2027-06-01') }] },
    });
    expect(await latestInvoice(id)).toMatchObject({
      attempt_count: 1,
      next_payment_attempt: secondOf('2027-05-04T01:00'),
    });

    goTo('2027-08-01');
    expect(await stripe.subscriptions.retrieve(id)).toMatchObject({
      status: 'canceled',
      ended_at: secondOf('2027-05-16T01:00'),
      cancellation_details: { reason: 'payment_failed' },
    });
    expect(await latestInvoice(id)).toMatchObject({
      status: 'open',
      attempt_count: 4,
      next_payment_attempt: null,
    });
    expect(gateway.outbox.messages(id)).toHaveLength(4);
    expect(moved()).toEqual([1000]);
    expect(() => gateway.buyer.setFunds('cus_nobody', true)).toThrow(/not a customer with a saved card/);
  });

  test.each(['a retry', 'the merchant'])('a failed renewal is recovered once, by %s', async (payer) => {
    const { gateway, stripe, customer, subscribe, goTo, latestInvoice, statusOf, moved } =
      await startBilling();
    const { id } = await subscribe();
    gateway.buyer.setFunds(customer, false);
    goTo('2027-05-02');
    const invoice = await latestInvoice(id);
    expect(await failureOf(stripe.invoices.pay(invoice.id))).toMatchObject({
      statusCode: 402,
      decline_code: 'insufficient_funds',
    });
    gateway.buyer.setFunds(customer, true);
    if (payer === 'the merchant') await stripe.invoices.pay(invoice.id);
    goTo('2027-05-30');
    expect(await statusOf(id)).toBe('active');
    expect((await failureOf(stripe.invoices.pay(invoice.id))).statusCode).toBe(400);
    expect(moved()).toEqual([1000, 1000]);
  });

  test('a renewal that needs 3D Secure waits for the buyer', async () => {
    const { gateway, stripe, subscribe, addCard, goTo, latestInvoice, statusOf, eventTypes } =
      await startBilling();
    const { id } = await subscribe();
    await stripe.subscriptions.update(id, {
      default_payment_method: await addCard('authenticationRequired'),
    });
    goTo('2027-05-02');
    expect(await statusOf(id)).toBe('past_due');
    expect(await eventTypes()).toContain('invoice.payment_action_required');
    const { data } = await stripe.invoicePayments.list({ invoice: (await latestInvoice(id)).id });
    gateway.buyer.authenticate(String(data[0]?.payment.payment_intent));
    expect(await statusOf(id)).toBe('active');
  });
});

describe('ending', () => {
  test('cancel_at_period_end keeps it active until then, and can be undone', async () => {
    const { stripe, subscribe, goTo, statusOf, moved } = await startBilling();
    const [leaving, staying] = [await subscribe(), await subscribe({ cancel_at_period_end: true })];
    await stripe.subscriptions.update(staying.id, { cancel_at_period_end: false });
    expect(await stripe.subscriptions.update(leaving.id, { cancel_at_period_end: true })).toMatchObject({
      status: 'active',
      cancel_at: secondOf('2027-05-01'),
    });
    goTo('2027-05-02');
    expect([await statusOf(leaving.id), moved()]).toEqual(['canceled', [1000, 1000, 1000]]);
    expect(idsOf(await stripe.subscriptions.list())).toEqual([staying.id]);
    expect(idsOf(await stripe.subscriptions.list({ status: 'ended' }))).toEqual([leaving.id]);
    expect((await failureOf(stripe.subscriptions.cancel(leaving.id))).code).toBe('resource_missing');
    expect(
      (await failureOf(stripe.subscriptions.update(leaving.id, { cancel_at_period_end: false }))).statusCode,
    ).toBe(400);
  });

  test.each([
    [false, [1000]],
    [true, [1000, 1000]],
  ])(
    'a failed renewal is still collected only if the end waits for the period (%s)',
    async (waits, expected) => {
      const { gateway, stripe, customer, subscribe, goTo, moved } = await startBilling();
      const { id } = await subscribe();
      gateway.buyer.setFunds(customer, false);
      goTo('2027-05-02');
      await (waits
        ? stripe.subscriptions.update(id, { cancel_at_period_end: true })
        : stripe.subscriptions.cancel(id));
      gateway.buyer.setFunds(customer, true);
      goTo('2027-08-01');
      expect(moved()).toEqual(expected);
    },
  );

  test('canceling can credit the unused time, and deleting the customer cancels', async () => {
    const { stripe, customer, subscribe, goTo, statusOf } = await startBilling();
    const [first, second] = [await subscribe(), await subscribe()];
    goTo('2027-04-16');
    await stripe.subscriptions.cancel(first.id, { prorate: true, invoice_now: true });
    expect(await stripe.customers.retrieve(customer)).toMatchObject({ balance: -500 });
    await stripe.customers.del(customer);
    expect(await statusOf(second.id)).toBe('canceled');
  });
});
