import type { Browser, Frame, Locator, Page } from 'playwright-core';
import Stripe from 'stripe';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { EmbeddedCheckout } from '../../../src/gateways/stripe/checkout/page/browser/stripe-js.js';
import { startStripeGateway } from '../../../src/gateways/stripe/gateway.js';
import { launchChromium } from '../../support/browser.js';
import { serveOnLoopback } from '../../support/servers.js';

type Params = Stripe.Checkout.SessionCreateParams;

const GOOD_CARD = '4242424242424242';
const TEA = {
  price_data: { currency: 'usd', unit_amount: 1200, product_data: { name: 'Tea' } },
  quantity: 2,
};
const BUTTON = '[data-testid="hosted-payment-submit-button"]';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

async function startShop() {
  const gateway = await startStripeGateway();
  onTestFinished(() => gateway.close());
  const stripe = new Stripe(gateway.env.STRIPE_API_KEY, {
    host: '127.0.0.1',
    port: gateway.port,
    protocol: 'http',
  });
  const shop = await serveOnLoopback((_, response) => {
    response.setHeader('content-type', 'text/html');
    response.end(`<script src="${gateway.url}/v3/"></script><div id="place"></div>`);
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(10_000);
  onTestFinished(() => page.close());

  const open = async (params: Params = {}): Promise<Stripe.Checkout.Session> => {
    const success_url = `${shop.url}/thanks?id={CHECKOUT_SESSION_ID}`;
    const session = await stripe.checkout.sessions.create({
      mode: 'payment',
      line_items: [TEA],
      success_url,
      ...params,
    });
    await page.goto(session.url ?? '');
    return session;
  };

  /** Leaves the mounted Checkout in `window.checkout`. */
  const embed = async (
    method: string,
    options: (secret: string) => string,
    params: Params,
  ): Promise<Frame> => {
    const session = await stripe.checkout.sessions.create({
      mode: 'payment',
      ui_mode: 'embedded_page',
      line_items: [TEA],
      ...params,
    });
    await page.goto(shop.url);
    const attached = page.waitForEvent('frameattached');
    await page.evaluate(`Stripe('${gateway.env.STRIPE_PUBLISHABLE_KEY}')
      .${method}(${options(JSON.stringify(session.client_secret))})
      .then((made) => { window.checkout = made; made.mount('#place'); })`);
    return attached;
  };
  return { stripe, shop, page, open, embed };
}

async function fill(page: Page | Frame, values: Record<string, string>): Promise<void> {
  for (const [id, value] of Object.entries(values)) await page.fill(`#${id}`, value);
}

async function pay(page: Page | Frame, cardNumber: string): Promise<void> {
  await fill(page, { email: 'ada@example.com', cardNumber, cardExpiry: '1240', cardCvc: '123' });
  await fill(page, { billingName: 'Ada Byron', billingPostalCode: '94107' });
  await page.click(BUTTON);
}

function textOf(locator: Locator) {
  return expect.poll(() => locator.innerText(), { timeout: 10_000, interval: 20 });
}

test('a declined buyer keeps what was typed, pays with another card, and returns to the shop', async () => {
  const { stripe, shop, page, open } = await startShop();
  const session = await open();
  await pay(page, '4000000000000002');
  await textOf(page.locator('#payment')).toContain('The card was declined');
  expect(await page.inputValue('#cardExpiry')).toBe('12 / 40');

  await page.fill('#cardNumber', GOOD_CARD);
  await page.click(BUTTON);
  await page.waitForURL(`${shop.url}/thanks?id=${session.id}`);
  expect(await stripe.checkout.sessions.retrieve(session.id)).toMatchObject({
    payment_status: 'paid',
    amount_total: 2400,
    customer_details: { email: 'ada@example.com', name: 'Ada Byron' },
  });
  await page.goto(session.url ?? '');
  await textOf(page.getByRole('heading')).toBe('Thank you');
});

test('a card is saved in setup mode once 3D Secure has failed and then passed', async () => {
  const { stripe, page, open } = await startShop();
  const session = await open({ mode: 'setup', currency: 'usd', line_items: undefined });
  await textOf(page.locator(BUTTON)).toBe('Save');
  await pay(page, '4000002760003184');
  const bank = page.frameLocator('dialog iframe');
  await bank.getByRole('button', { name: 'Refuse' }).click();
  await textOf(page.getByRole('alert')).toContain('did not approve');

  await page.click(BUTTON);
  await bank.getByRole('button', { name: 'Approve' }).click();
  await page.waitForURL(/thanks/);
  const done = await stripe.checkout.sessions.retrieve(session.id, { expand: ['setup_intent'] });
  expect(done).toMatchObject({ status: 'complete', setup_intent: { status: 'succeeded' } });
});

test('embedded Checkout fits its content, and sends the top window on', async () => {
  const { shop, page, embed } = await startShop();
  const frame = await embed(
    'createEmbeddedCheckoutPage',
    (secret) => `{ fetchClientSecret: async () => ${secret} }`,
    {
      return_url: `${shop.url}/back`,
    },
  );
  await frame.waitForSelector(BUTTON);
  await frame.waitForFunction(() => Math.abs(innerHeight - document.body.offsetHeight) <= 1);
  await pay(frame, GOOD_CARD);
  await expect.poll(() => page.url(), { timeout: 10_000 }).toBe(`${shop.url}/back`);
});

test('embedded Checkout without a redirect calls onComplete, and can be mounted until destroyed', async () => {
  const { page, embed } = await startShop();
  const options = (secret: string): string =>
    `{ clientSecret: ${secret}, onComplete() { document.title = 'done'; } }`;
  const frame = await embed('initEmbeddedCheckout', options, { redirect_on_completion: 'never' });
  await pay(frame, GOOD_CARD);
  await page.waitForFunction(() => document.title === 'done');
  await textOf(frame.getByRole('heading')).toBe('Thank you');

  const checkout = await page.evaluateHandle<EmbeddedCheckout>('window.checkout');
  await checkout.evaluate((mounted) => mounted.unmount());
  expect(await page.locator('iframe').count()).toBe(0);
  await checkout.evaluate((mounted) => mounted.mount(document.body));
  expect(await page.locator('iframe').count()).toBe(1);
  await checkout.evaluate((mounted) => mounted.destroy());
  await expect(checkout.evaluate((mounted) => mounted.mount('#place'))).rejects.toThrow('destroyed');
});

test('quantities, extras, codes, shipping and tax change the total, and keep what was typed', async () => {
  const { stripe, page, open } = await startShop();
  const cup = await stripe.prices.create({
    currency: 'usd',
    unit_amount: 500,
    product_data: { name: 'Cup' },
  });
  const coupon = await stripe.coupons.create({ amount_off: 300, currency: 'usd' });
  await stripe.promotionCodes.create({ code: 'THREE', promotion: { type: 'coupon', coupon: coupon.id } });
  const rate = (
    display_name: string,
    amount: number,
  ): Stripe.Checkout.SessionCreateParams.ShippingOption => ({
    shipping_rate_data: { type: 'fixed_amount', display_name, fixed_amount: { amount, currency: 'usd' } },
  });
  const session = await open({
    line_items: [{ ...TEA, adjustable_quantity: { enabled: true, minimum: 1, maximum: 4 } }],
    optional_items: [{ price: cup.id, quantity: 2 }],
    allow_promotion_codes: true,
    automatic_tax: { enabled: true },
    tax_id_collection: { enabled: true },
    shipping_address_collection: { allowed_countries: ['US', 'DE'] },
    shipping_options: [rate('Post', 0), rate('Courier', 900)],
  });
  const due = page.locator('#due .figure');
  await fill(page, { email: 'ada@example.com', cardNumber: GOOD_CARD, cardExpiry: '1240', cardCvc: '123' });

  await page.getByLabel('One more: Tea').dblclick();
  await textOf(due).toBe('$48.00');
  await page.getByLabel('Quantity: Tea').fill('5');
  await page.keyboard.press('Enter');
  await textOf(page.locator('#lines')).toContain('That quantity is not available');
  expect(await page.getByLabel('Quantity: Tea').inputValue()).toBe('4');
  await page.getByLabel('Add: Cup').click();
  await page.getByLabel('Courier').check();
  await textOf(due).toBe('$67.00');

  await page.getByLabel('Promotion code').fill('WRONG');
  await page.keyboard.press('Enter');
  await textOf(page.locator('#code-error')).toBe('This code cannot be used.');
  await page.getByLabel('Promotion code').fill('THREE');
  await page.keyboard.press('Enter');
  await textOf(due).toBe('$64.00');
  await page.getByLabel('Remove: THREE').click();
  await page.getByLabel('Remove: Cup').click();
  await textOf(due).toBe('$57.00');

  expect(await page.locator('#shippingCountry option').allTextContents()).toEqual([
    'Germany',
    'United States',
  ]);
  await page.fill('#shippingAddressLine1', 'A');
  await textOf(page.locator('#levy .figure')).toMatch(/^\$/);
  const domestic = await due.innerText();
  await page.selectOption('#shippingCountry', 'DE');
  await textOf(due).not.toBe(domestic);
  const shown = await due.innerText();
  await page.getByLabel('I am buying as a business').check();
  await fill(page, { businessName: 'Byron GmbH', businessNumber: 'DE123456789', shippingName: 'Ada Byron' });
  await fill(page, {
    shippingAddressLine1: 'Allee 1',
    shippingLocality: 'Berlin',
    shippingPostalCode: '10115',
  });
  await page.click(BUTTON);
  await page.waitForURL(/thanks/);
  const paid = await stripe.checkout.sessions.retrieve(session.id);
  expect(paid.amount_total).toBe(Number(shown.replace(/\D/g, '')));
  expect(paid.customer_details).toMatchObject({ email: 'ada@example.com', address: { country: 'DE' } });
});

test('errors stand beside their fields in the language of the page, until the session expires', async () => {
  const { stripe, page, open } = await startShop();
  const session = await open({
    locale: 'de',
    // Intl gives this currency no decimals, and Stripe two.
    line_items: [{ price_data: { ...TEA.price_data, currency: 'isk', unit_amount: 120_000 }, quantity: 1 }],
    consent_collection: { terms_of_service: 'required' },
    custom_fields: [
      {
        key: 'room',
        label: { type: 'custom', custom: 'Zimmer' },
        type: 'numeric',
        numeric: { minimum_length: 3 },
      },
    ],
  });
  await textOf(page.locator('h1')).toMatch(/^1\.200,00\sISK$/);
  await page.getByLabel('Zimmer').fill('12');
  await page.click(BUTTON);
  await textOf(page.locator('#email-error')).toBe('Diese Angabe ist erforderlich.');
  await textOf(page.locator('#answer0-error')).toBe('Diese Angabe ist zu kurz.');
  await textOf(page.locator('#agreement-error')).toContain('Bedingungen');
  await page.keyboard.type('a');
  expect(await page.inputValue('#email')).toBe('a');
  expect(await page.isVisible('#email-error')).toBe(false);

  await stripe.checkout.sessions.expire(session.id);
  await page.click(BUTTON);
  await textOf(page.locator('h1')).toBe('Dieser Vorgang ist abgelaufen');
});

test("a merchant's markup shows as text on a phone, and the source names no parameter", async () => {
  const { page, open } = await startShop();
  const markup = `<i>"Tea" & 'cake'</i>${'x'.repeat(25)}`;
  const label = { type: 'custom', custom: markup } as const;
  await page.setViewportSize({ width: 340, height: 700 });
  await open({
    mode: 'subscription',
    line_items: [
      {
        price_data: { ...TEA.price_data, recurring: { interval: 'month' }, product_data: { name: markup } },
        quantity: 1,
        adjustable_quantity: { enabled: true },
      },
    ],
    subscription_data: { trial_period_days: 14 },
    custom_text: { submit: { message: markup }, after_submit: { message: markup } },
    custom_fields: [{ key: 'hiddenkey', label, type: 'text', text: { default_value: markup } }],
  });
  await textOf(page.locator('#headline')).toMatch(/14 days free\s+Then \$12\.00 per month, starting /);
  expect(await page.getByText(markup, { exact: true }).count()).toBe(4);
  expect(await page.inputValue('#answer0')).toBe(markup);
  expect(await page.locator('i').count()).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  // Vitest adds names of its own to the script, which start with an underscore.
  expect(await page.content()).not.toMatch(/\b[a-z]+_[a-z]+|hiddenkey/);
});

test('a buyer subscribes on the page', async () => {
  const { stripe, shop, page, open } = await startShop();
  const price_data = { ...TEA.price_data, recurring: { interval: 'month' } } as const;
  const { id } = await open({ mode: 'subscription', line_items: [{ price_data, quantity: 1 }] });
  await pay(page, GOOD_CARD);
  await page.waitForURL(`${shop.url}/thanks?id=${id}`);
  expect(await stripe.checkout.sessions.retrieve(id, { expand: ['subscription', 'invoice'] })).toMatchObject({
    subscription: { status: 'active' },
    invoice: { amount_paid: 1200 },
  });
});
