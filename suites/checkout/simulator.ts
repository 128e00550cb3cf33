// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The simulator with the catalogue in it: where answers are graded, and where challenges are shown by default.
import type { CheckoutView, StripeGateway } from 'paygym/gateways';
import { COUPONS, PRODUCTS, priceParams, productParams } from './catalogue.js';
import { FROZEN_AT, type SessionParams } from './challenge.js';
import { embeddedRequest } from './embedding.js';
import { type ApiRequest, type OpenVenue, PRACTICE_KEY, type PriceIds, type Venue } from './venue.js';

export interface Page {
  view: CheckoutView;
  /** For each line item, whether its price is one of the catalogue's. */
  usesCatalogue: boolean[];
}

export type Rendering = Page | { refusal: string };

export interface StockedSimulator {
  gateway: StripeGateway;
  /** Those of the practice account. */
  priceIds: PriceIds;
  /** For parameters whose prices are catalogue keys. */
  viewOf(params: SessionParams): Rendering;
  /** For a whole request, as the API takes it. */
  render(request: object): Rendering;
  close(): Promise<void>;
}

interface Created {
  id: string;
  client_secret: string;
  line_items: { data: { price: { id: string } }[] };
  error: { message: string; param?: string };
}

const SESSIONS = '/v1/checkout/sessions';
const FORWARDED_HEADERS = ['authorization', 'content-type', 'idempotency-key', 'stripe-version'];

export async function startStockedSimulator(nowSeconds: number): Promise<StockedSimulator> {
  const { startStripeGateway } = await import('paygym/gateways');
  const gateway = await startStripeGateway({
    frozenAt: nowSeconds * 1000,
    controlPort: false,
    isRationed: true,
    // A solver can register a webhook endpoint, which must not become a way to reach the host's other ports.
    mayDeliverTo: () => false,
  });
  // Ids come from one seeded stream, so stocking this account first gives it the same ones every time.
  const priceIds = stock(gateway, PRACTICE_KEY);
  const catalogueIds = new Set(priceIds.values());

  const render = (request: object): Rendering => {
    const { status, body } = gateway.call('POST', SESSIONS, request, { key: PRACTICE_KEY });
    const { id, error } = body as Created;
    if (status !== 200) return { refusal: error.param ? `${error.message} (${error.param})` : error.message };
    const lines = gateway.call('GET', `${SESSIONS}/${id}/line_items`, { limit: 100 }, { key: PRACTICE_KEY });
    return {
      view: gateway.checkoutView(id, PRACTICE_KEY),
      usesCatalogue: (lines.body as Created['line_items']).data.map(({ price }) =>
        catalogueIds.has(price.id),
      ),
    };
  };
  return {
    gateway,
    priceIds,
    render,
    viewOf: (params) => render(embeddedRequest(params, priceIds)),
    close: () => gateway.close(),
  };
}

function create(gateway: StripeGateway, key: string, path: string, params: object): Created {
  const { status, body } = gateway.call('POST', path, params, { key });
  const created = body as Created;
  if (status !== 200) throw new Error(`The simulator refused POST ${path}: ${created.error.message}`);
  return created;
}

function stock(gateway: StripeGateway, key: string): PriceIds {
  const priceIds = new Map<string, string>();
  for (const product of PRODUCTS) {
    create(gateway, key, '/v1/products', productParams(product));
    for (const price of product.prices) {
      priceIds.set(price.key, create(gateway, key, '/v1/prices', priceParams(product, price)).id);
    }
  }
  for (const coupon of COUPONS) create(gateway, key, '/v1/coupons', coupon);
  return priceIds;
}

async function openSimulator(): Promise<OpenVenue> {
  const { gateway, close } = await startStockedSimulator(FROZEN_AT);
  // The challenges live in another account, whose key is random and never leaves this process.
  const hiddenKey = gateway.env.STRIPE_API_KEY;
  const hiddenPriceIds = stock(gateway, hiddenKey);
  return {
    stripeJsUrl: `${gateway.url}/v3/`,
    publishableKey: 'pk_test_practice',
    ports: [gateway.port],
    createHiddenSession: async (params) =>
      create(gateway, hiddenKey, SESSIONS, embeddedRequest(params, hiddenPriceIds)).client_secret,
    answer: (request) => forward(gateway, request),
    close,
  };
}

async function forward(
  gateway: StripeGateway,
  { method, path, headers, body }: ApiRequest,
): Promise<Response> {
  const reply = await fetch(gateway.url + path, {
    method,
    headers: [...headers].filter(([name]) => FORWARDED_HEADERS.includes(name)),
    ...(body !== '' && method !== 'GET' && method !== 'HEAD' && { body }),
  });
  return new Response(await reply.text(), {
    status: reply.status,
    headers: { 'content-type': 'application/json' },
  });
}

let practicePriceIds: Promise<PriceIds> | undefined;

async function readPriceIds(): Promise<PriceIds> {
  const { priceIds, close } = await startStockedSimulator(FROZEN_AT);
  await close();
  return priceIds;
}

export const simulatorVenue: Venue = {
  now: FROZEN_AT,
  clockNote: `The clock is frozen at 2027-03-10 12:00:00 UTC, which is ${FROZEN_AT} in Unix time.`,
  priceIds() {
    practicePriceIds ??= readPriceIds();
    return practicePriceIds;
  },
  open: openSimulator,
};
