// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Stripe's side of a buyer's browser. It has a Checkout page, and no wallet.
import type { Frame } from 'playwright-core';
import { MissingCapability } from '../scenarios/steps/capabilities.js';
import type { Wallet } from './gateway.js';

/** By the id of the control. Only those that the page shows are filled in. */
const TYPED = {
  email: 'buyer@example.com',
  phoneNumber: '+1 503 555 0100',
  shippingName: 'Ada Buyer',
  shippingAddressLine1: '1 Test Street',
  shippingLocality: 'Portland',
  shippingPostalCode: '97201',
  cardNumber: '4242424242424242',
  cardExpiry: `12${(new Date().getUTCFullYear() + 5) % 100}`,
  cardCvc: '123',
  billingName: 'Ada Buyer',
  billingAddressLine1: '1 Test Street',
  billingLocality: 'Portland',
  billingPostalCode: '97201',
};

/** Fills in the Checkout page, pays by card, and waits until the page has sent the buyer on. */
export async function payAtCheckout(cashier: Frame): Promise<void> {
  const pageUrl = cashier.url();
  for (const [id, text] of Object.entries(TYPED)) {
    const control = cashier.locator(`#${id}:not([readonly])`);
    if (await control.isVisible()) await control.fill(text);
  }
  const terms = cashier.locator('#agreement');
  if (await terms.isVisible()) await terms.check();
  await cashier.getByTestId('hosted-payment-submit-button').click();
  if (cashier.parentFrame())
    await cashier
      .locator('#open')
      .waitFor({ state: 'detached' })
      .catch(() => {});
  else await cashier.waitForURL((url) => url.href !== pageUrl, { waitUntil: 'commit' });
}

function noWallet(): never {
  throw new MissingCapability('a wallet', 'Stripe');
}

export const NO_WALLET: Wallet = {
  paymentCode: noWallet,
  authCode: noWallet,
  identity: noWallet,
  clientCode: noWallet,
  passwordPageUrl: noWallet,
  answerSheet: noWallet,
  subjectShownIn: async () => undefined,
};
