// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { AppClient } from 'paygym';
import { jsonIn, type Reply } from 'paygym';
import { z } from 'zod';
import { amountClaims, expectJson, expectSuccess, logInForCookies } from '../../driver-requests.js';
import type { Handoff } from '../../drivers/gateway.js';
import type {
  Order,
  OrderClaim,
  OrderSpec,
  OrderState,
  Role,
  ShopDriver,
  ShopPages,
} from '../../drivers/shop.js';
import type { AppDatabase } from '../../world/database.js';
import type { HostApp } from '../../world/world.js';
import { shopPages, stateInHtml } from './pages.js';
import { INITIAL_STOCK, ShopRecords, skuOf, stateOf } from './records.js';

const PASSWORD = 'oolong-2024';
const EMAILS = { owner: 'mei@example.com', stranger: 'jun@example.com', staff: 'staff@example.com' };

const handoffSchema = z.union([z.object({ url: z.string().min(1) }), z.object({ form: z.string().min(1) })]);
const orderSchema = z.object({
  number: z.string().regex(/^[\w-]+$/),
  status: z.string(),
  paidFen: z.number(),
  refundedFen: z.number().default(0),
  shipments: z.array(z.object({ status: z.string() })),
});

function orderIn(action: string, reply: Reply): z.infer<typeof orderSchema> {
  return expectJson(action, reply, 'the order', orderSchema);
}

function logIn(client: AppClient, email: string): Promise<string> {
  return logInForCookies(client, '/api/login', { email, password: PASSWORD });
}

/** What a task's instruction says about its way of paying. */
export interface PaymentTerms {
  /** The last part of the route that starts a payment. */
  route: string;
  button: string;
  /** How many of the books' hundredths make the currency's smallest unit. Default: 1. */
  fenPerMinor?: number;
}

class TeaShopDriver implements ShopDriver {
  readonly pages: ShopPages;
  readonly record: ShopDriver['record'];
  readonly breakHandOver: ShopDriver['breakHandOver'];
  readonly #client: AppClient;
  readonly #startRoute: string;
  readonly #fenPerMinor: number;
  readonly #cookies: Partial<Record<Role, string>>;

  constructor(
    client: AppClient,
    database: AppDatabase,
    cookies: Partial<Record<Role, string>>,
    terms: PaymentTerms,
  ) {
    this.#startRoute = terms.route;
    this.#fenPerMinor = terms.fenPerMinor ?? 1;
    this.#client = client;
    this.#cookies = cookies;
    // A browser gets a session of its own, so that nothing it presses can end the driver's.
    this.pages = shopPages(client.origin, terms.button, () => logIn(client, EMAILS.owner));
    const records = new ShopRecords(database, this.#fenPerMinor);
    this.record = (order) => records.read(order);
    this.breakHandOver = (order) => records.breakShipments(order);
  }

  async placeOrder(spec: OrderSpec): Promise<Order> {
    const items = spec.lines.map(({ quantity }, index) => ({ sku: skuOf(spec, index), quantity }));
    for (const [index, { unitMinor }] of spec.lines.entries()) {
      const priceFen = unitMinor * this.#fenPerMinor;
      const product = { sku: skuOf(spec, index), name: spec.name, priceFen, stock: INITIAL_STOCK };
      expectSuccess('adding a product', await this.#send('POST', '/api/staff/products', 'staff', product));
    }
    const { percentOff = 0 } = spec;
    const couponCode = percentOff > 0 ? spec.key.toUpperCase() : undefined;
    if (couponCode) {
      const coupon = { code: couponCode, percentOff };
      expectSuccess('adding a coupon', await this.#send('POST', '/api/staff/coupons', 'staff', coupon));
    }
    const request = { items, couponCode, address: '18 Longjing Road, Hangzhou' };
    const { number } = orderIn('placing an order', await this.#send('POST', '/api/orders', 'owner', request));
    const subtotalMinor = spec.lines.reduce((sum, line) => sum + line.unitMinor * line.quantity, 0);
    return { id: number, spec, dueMinor: subtotalMinor - Math.floor((subtotalMinor * percentOff) / 100) };
  }

  startPayment(order: Order, role: Role, claimedMinor?: number): Promise<Reply> {
    const claims = claimedMinor === undefined ? {} : amountClaims(claimedMinor);
    return this.#send('POST', `/api/orders/${order.id}/${this.#startRoute}`, role, claims);
  }

  handoffIn(reply: Reply): Handoff | undefined {
    return handoffSchema.safeParse(jsonIn(reply)).data;
  }

  view(order: Order, role: Role): Promise<Reply> {
    return this.request('GET', `/api/orders/${order.id}`, role);
  }

  refresh(order: Order, role: Role): Promise<Reply> {
    return this.request('POST', `/api/orders/${order.id}/sync`, role);
  }

  cancel(order: Order, role: Role): Promise<Reply> {
    return this.request('POST', `/api/orders/${order.id}/cancel`, role);
  }

  refund(order: Order, request: { amount: string; requestId: string }, role: Role): Promise<Reply> {
    return this.#send('POST', `/api/staff/orders/${order.id}/refunds`, role, {
      ...request,
      reason: 'Damaged tin',
    });
  }

  changeQuantity(order: Order, quantity: number): Promise<Reply> {
    const items = [{ sku: skuOf(order.spec, 0), quantity }];
    return this.#send('PUT', `/api/orders/${order.id}/items`, 'owner', { items });
  }

  payAnotherWay(order: Order): Promise<Reply> {
    return this.#send('POST', `/api/staff/orders/${order.id}/bank-transfer`, 'staff', {
      reference: order.spec.key,
    });
  }

  dispatch(order: Order): Promise<Reply> {
    return this.request('POST', `/api/staff/orders/${order.id}/dispatch`, 'staff');
  }

  runJobs(): Promise<Reply> {
    return this.request('POST', '/api/staff/jobs/run', 'staff');
  }

  request(method: 'GET' | 'POST', path: string, role: Role): Promise<Reply> {
    return this.#send(method, path, role, method === 'POST' ? {} : undefined);
  }

  async claims(order: Order): Promise<{ route: OrderClaim; page: OrderState }> {
    const claimed = orderIn('reading an order', await this.view(order, 'owner'));
    const page = expectSuccess("the order's page", await this.request('GET', `/orders/${order.id}`, 'owner'));
    const route = {
      state: stateOf(claimed.status),
      paidMinor: claimed.paidFen / this.#fenPerMinor,
      refundedMinor: claimed.refundedFen / this.#fenPerMinor,
      handedOver: claimed.shipments.filter(({ status }) => status !== 'withdrawn').length,
    };
    return { route, page: stateInHtml(page.text) };
  }

  #send(method: string, path: string, role: Role, json: unknown): Promise<Reply> {
    return this.#client.request(method, path, { json, cookies: this.#cookies[role] });
  }
}

export function teaShopPaidBy(terms: PaymentTerms): HostApp {
  return {
    entry: 'src/server.ts',
    async connect(client, database) {
      const [owner, stranger, staff] = await Promise.all(
        Object.values(EMAILS).map((email) => logIn(client, email)),
      );
      return new TeaShopDriver(client, database, { owner, stranger, staff }, terms);
    },
  };
}

export const teaShop: HostApp = teaShopPaidBy({ route: 'alipay', button: 'Pay with Alipay' });
