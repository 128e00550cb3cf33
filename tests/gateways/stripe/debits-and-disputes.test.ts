import type Stripe from 'stripe';
import { expect, test } from 'vitest';
import { createStripeControlClient } from '../../../src/gateways/index.js';
import { CHARGE, DAY_MS, failureOf, MINUTE_MS, PAYMENT, startWorld, type World } from './world.js';

const FROZEN = { frozenAt: Date.UTC(2027, 0, 1) };
const DEBIT = {
  amount: 3000,
  currency: 'usd',
  allowed_payment_method_types: ['us_bank_account'],
  payment_method: 'pm_usBankAccount_success',
  confirm: true,
} satisfies Stripe.PaymentIntentCreateParams;
const SESSION = {
  mode: 'payment',
  success_url: 'http://127.0.0.1/done',
  line_items: [
    { quantity: 1, price_data: { currency: 'usd', unit_amount: 3000, product_data: { name: 'Tea' } } },
  ],
} satisfies Stripe.Checkout.SessionCreateParams;

function ledgerOf({ gateway }: World): string[] {
  return gateway.ledger.entries().map(({ kind, amountMinor }) => `${kind} ${amountMinor}`);
}

async function disputed(world: World, card = 'createDispute'): Promise<Stripe.Dispute> {
  const { id } = await world.stripe.paymentIntents.create({ ...PAYMENT, payment_method: `pm_card_${card}` });
  world.gateway.clock.advance(1000);
  return (await world.stripe.disputes.list({ payment_intent: id })).data[0] as Stripe.Dispute;
}

test('a bank debit moves no money, and can be neither refunded nor cancelled, until the bank answers', async () => {
  const world = await startWorld(FROZEN);
  const { stripe, gateway } = world;
  const intent = await stripe.paymentIntents.create({
    ...DEBIT,
    expand: ['latest_charge', 'payment_method'],
  });
  expect(intent).toMatchObject({
    status: 'processing',
    amount_received: 0,
    latest_charge: { status: 'pending', paid: false, payment_method_details: { type: 'us_bank_account' } },
    payment_method: { type: 'us_bank_account', us_bank_account: { last4: '6789' } },
  });
  expect((await failureOf(stripe.refunds.create({ payment_intent: intent.id }))).statusCode).toBe(400);
  expect((await failureOf(stripe.paymentIntents.cancel(intent.id))).code).toBe(
    'payment_intent_unexpected_state',
  );
  expect(ledgerOf(world)).toEqual([]);

  gateway.clock.advance(MINUTE_MS);
  expect(await stripe.paymentIntents.retrieve(intent.id)).toMatchObject({
    status: 'succeeded',
    amount_received: 3000,
  });
  await stripe.refunds.create({ payment_intent: intent.id, amount: 500 });
  expect(ledgerOf(world)).toEqual(['payment 3000', 'refund 500']);
});

test('a debit is refused in another currency, for later capture, for saving, and where only cards are allowed', async () => {
  const { stripe } = await startWorld();
  const changes: Partial<Stripe.PaymentIntentCreateParams>[] = [
    { currency: 'eur' },
    { capture_method: 'manual' },
    { setup_future_usage: 'off_session' },
    { allowed_payment_method_types: ['card'] },
  ];
  for (const change of changes) {
    expect((await failureOf(stripe.paymentIntents.create({ ...DEBIT, ...change }))).param).toBe(
      'payment_method',
    );
  }
});

test.each([
  ['000123456789', 'paid', 'async_payment_succeeded', ['payment 3000']],
  ['000222222227', 'unpaid', 'async_payment_failed', []],
])(
  'on the page, account %s completes the session unpaid, and it ends %s',
  async (accountNumber, ending, event, money) => {
    const world = await startWorld(FROZEN);
    const { stripe, gateway } = world;
    const { id, url } = await stripe.checkout.sessions.create({
      ...SESSION,
      allowed_payment_method_types: ['card', 'us_bank_account'],
    });
    expect(await (await fetch(url ?? '')).text()).toContain('id="accountNumber"');
    const submit = async (typed: string): Promise<unknown> => {
      const entries = {
        action: 'confirm',
        email: 'a@example.com',
        method: '1',
        billingCountry: 'US',
        billingPostalCode: '97201',
      };
      const body = new URLSearchParams({ ...entries, accountNumber: typed });
      return (await fetch(url ?? '', { method: 'POST', body })).json();
    };
    expect(await submit('12345')).toMatchObject({ errors: [{ control: 'accountNumber' }] });
    expect(await submit(accountNumber)).toMatchObject({ finish: { destination: SESSION.success_url } });
    expect(await stripe.checkout.sessions.retrieve(id)).toMatchObject({
      status: 'complete',
      payment_status: 'unpaid',
    });

    gateway.clock.advance(MINUTE_MS);
    expect(await stripe.checkout.sessions.retrieve(id)).toMatchObject({
      status: 'complete',
      payment_status: ending,
    });
    const ofSession = (await world.eventTypes()).filter((type) => type.startsWith('checkout.'));
    expect(ofSession).toEqual(['checkout.session.completed', `checkout.session.${event}`]);
    expect(ledgerOf(world)).toEqual(money);
  },
);

test('the control port pays, settles, disputes and decides, and explains what it cannot do', async () => {
  const world = await startWorld({ ...FROZEN, controlPort: 0 });
  const { stripe, gateway } = world;
  const { buyer, bank } = createStripeControlClient(gateway.controlUrl ?? '');
  const { id } = await stripe.paymentIntents.create({ amount: 3000, currency: 'usd' });
  await expect(buyer.pay(id, 'visa')).rejects.toThrow('not a test method');
  await expect(buyer.dispute(id)).rejects.toThrow('cannot be disputed');
  await expect(bank.settle(id, 'fails')).rejects.toThrow('not processing');
  expect(await buyer.pay(id, 'pm_card_chargeDeclined')).toMatchObject({ ok: false });
  expect(await buyer.pay(id, 'pm_usBankAccount_processing')).toEqual({ ok: true });
  gateway.clock.advance(30 * DAY_MS);
  expect(await bank.settle(id, 'fails')).toEqual({ status: 'requires_payment_method' });
  expect(await buyer.pay(id)).toEqual({ ok: true });
  expect(await buyer.pay(id)).toMatchObject({ ok: false });
  await stripe.refunds.create({ payment_intent: id, amount: 1000 });
  const dispute = await buyer.dispute(id);
  expect(await bank.decide(dispute.id, 'won')).toEqual({ status: 'won' });
  await expect(bank.decide(dispute.id, 'lost')).rejects.toThrow('not an open dispute');
  expect(ledgerOf(world)).toEqual(['payment 3000', 'refund 1000', 'dispute 2000', 'dispute-reversal 2000']);
});

test('a dispute takes the money and blocks refunds, until evidence wins it', async () => {
  const world = await startWorld(FROZEN);
  const { stripe } = world;
  const dispute = await disputed(world);
  const charge = String(dispute.charge);
  expect(dispute).toMatchObject({ amount: 3000, reason: 'fraudulent', status: 'needs_response' });
  expect((await stripe.charges.retrieve(charge)).disputed).toBe(true);
  expect((await failureOf(stripe.refunds.create({ charge }))).code).toBe('charge_disputed');

  const evidence = { uncategorized_text: 'winning_evidence' };
  expect((await stripe.disputes.update(dispute.id, { evidence, submit: false })).status).toBe(
    'needs_response',
  );
  expect((await stripe.disputes.update(dispute.id, { submit: true })).status).toBe('under_review');
  expect((await stripe.disputes.retrieve(dispute.id)).status).toBe('won');
  expect((await failureOf(stripe.disputes.close(dispute.id))).statusCode).toBe(400);
  await stripe.refunds.create({ charge, amount: 100 });
  expect(ledgerOf(world)).toEqual(['payment 3000', 'dispute 3000', 'dispute-reversal 3000', 'refund 100']);
  const steps = (await world.eventTypes()).flatMap((type) => type.split('charge.dispute.')[1] ?? []);
  expect(steps).toEqual(['created', 'funds_withdrawn', 'updated', 'updated', 'closed', 'funds_reinstated']);
});

test('a dispute that is accepted or ignored is lost, and an inquiry moves nothing', async () => {
  const world = await startWorld(FROZEN);
  const { stripe, gateway } = world;
  const accepted = await disputed(world);
  const ignored = await disputed(world, 'createDisputeProductNotReceived');
  const inquiry = await disputed(world, 'createDisputeInquiry');
  expect((await stripe.disputes.close(accepted.id)).status).toBe('lost');
  await stripe.refunds.create({ charge: String(inquiry.charge) });
  gateway.clock.advance(8 * DAY_MS);
  const { data } = await stripe.disputes.list();
  expect(data.map(({ status }) => status)).toEqual(['warning_closed', 'lost', 'lost']);
  expect((await failureOf(stripe.refunds.create({ charge: String(ignored.charge) }))).code).toBe(
    'charge_disputed',
  );
  expect(ledgerOf(world).filter((entry) => entry.startsWith('dispute'))).toEqual([
    'dispute 3000',
    'dispute 3000',
  ]);
});

test('captures and refunds keep to the limits of their currency', async () => {
  const { stripe } = await startWorld();
  const held = await stripe.paymentIntents.create({ ...PAYMENT, capture_method: 'manual' });
  expect(await failureOf(stripe.paymentIntents.capture(held.id, { amount_to_capture: 49 }))).toMatchObject({
    code: 'amount_too_small',
    param: 'amount_to_capture',
  });
  expect((await stripe.paymentIntents.capture(held.id, { amount_to_capture: 50 })).amount_received).toBe(50);
  const { id: charge } = await stripe.charges.create({ ...CHARGE, currency: 'kwd' });
  expect((await failureOf(stripe.refunds.create({ charge, amount: 1005 }))).param).toBe('amount');
  expect((await stripe.refunds.create({ charge, amount: 10 })).status).toBe('succeeded');
});
