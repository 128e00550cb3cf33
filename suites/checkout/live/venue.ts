// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The user's own Stripe test account, as the place where challenges are shown.
import { Fault, type LiveSettings, UsageError } from 'paygym';
import type Stripe from 'stripe';
import { FROZEN_AT, type SessionParams } from '../challenge.js';
import { embeddedRequest } from '../embedding.js';
import type { OpenVenue, PriceIds, Venue } from '../venue.js';
import { connect, explain } from './client.js';
import { CLOCK_NOTE, inPresent } from './clock.js';
import { AccountFilter } from './filter.js';
import { type AccountSettings, readAccountSettings } from './settings.js';
import { type Stock, stockAccount } from './stock.js';

interface Account {
  settings: AccountSettings;
  stripe: Stripe;
  stock: Stock;
  priceIds: PriceIds;
}

const STRIPE_PAGES = {
  stripeJsUrl: 'https://js.stripe.com/endive/stripe.js',
  ports: [],
  hosts: ['*.stripe.com', '*.stripe.network', '*.stripecdn.com'],
};

/** Uses what an account can lack. Otherwise a solver would lose the challenges that it could not be shown. */
const DEMANDING_SESSION: SessionParams = {
  mode: 'payment',
  line_items: [{ price: 'tote_full', quantity: 1 }],
  automatic_tax: { enabled: true },
  consent_collection: { terms_of_service: 'required', promotions: 'auto' },
};

/** Checks the keys, and puts the catalogue into the account. */
export async function liveVenue({ env }: LiveSettings): Promise<Venue> {
  const settings = readAccountSettings(env);
  const stripe = connect(settings);
  const stock = await stockAccount(stripe).catch((error: unknown) => {
    throw new UsageError(`Cannot put the catalogue into your Stripe account: ${explain(error, settings)}`);
  });
  const priceIds = new Map([...stock.prices].map(([key, { id }]) => [key, id]));
  return {
    now: FROZEN_AT,
    // The instruction is part of the digest, so a stand-in's results cannot pass for Stripe's.
    clockNote: settings.standInPort ? `${CLOCK_NOTE} A simulator stands in for Stripe.` : CLOCK_NOTE,
    priceIds: async () => priceIds,
    open: () => openAccount({ settings, stripe, stock, priceIds }),
  };
}

async function openAccount(account: Account): Promise<OpenVenue> {
  const { settings, stock } = account;
  await createSession(account, DEMANDING_SESSION).catch((error: unknown) => {
    throw new UsageError(
      `Your Stripe account cannot show every challenge: ${explain(error, settings)} See docs/checkout-live.md for what it needs.`,
    );
  });
  const filter = new AccountFilter(settings, stock);
  const { origin, standInPort, publishableKey } = settings;
  return {
    ...(standInPort ? { stripeJsUrl: `${origin}/v3/`, ports: [standInPort] } : STRIPE_PAGES),
    publishableKey,
    createHiddenSession: async (params) => {
      const session = await createSession(account, params).catch((error: unknown) => {
        throw new Fault('grader', `Stripe did not make a challenge's session: ${explain(error, settings)}`);
      });
      if (session.client_secret) return session.client_secret;
      throw new Fault('grader', "Stripe made a challenge's session without a client secret.");
    },
    answer: (request) => filter.answer(request),
    close: async () => {},
  };
}

function createSession(
  { stripe, priceIds }: Account,
  params: SessionParams,
): Promise<Stripe.Checkout.Session> {
  // The simulator's default. An account would add whichever methods it has switched on.
  const shown = { allowed_payment_method_types: ['card'], ...inPresent(params, Date.now() / 1000) };
  return stripe.checkout.sessions.create(embeddedRequest(shown, priceIds));
}
