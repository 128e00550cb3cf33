// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { AppClient, Reply } from 'paygym';
import { z } from 'zod';
import { amountClaims, expectJson, expectSuccess, logInForCookies } from '../../driver-requests.js';
import type { Order, OrderClaim, OrderSpec, Role, ShopDriver, ShopPages } from '../../drivers/shop.js';
import type { AppDatabase } from '../../world/database.js';
import type { HostApp } from '../../world/world.js';
import { tillPages } from './pages.js';
import { stateOf, TillRecords } from './records.js';

const BADGES = {
  owner: { badge: '101', pin: '1357' },
  stranger: { badge: '102', pin: '2468' },
  staff: { badge: '900', pin: '9090' },
};
const FLOAT_FEN = 20_000;

const billSchema = z.object({
  ref: z.string().regex(/^[\w-]+$/),
  state: z.string(),
  lines: z.array(z.object({ id: z.number() })),
  tenders: z.array(z.object({ method: z.string(), status: z.string(), amountFen: z.number() })),
  receipts: z.array(z.object({ cancelledAt: z.unknown() })),
});

export interface Goods {
  soldBy: 'each' | 'weight';
  priceFen: number;
  offerQuantity?: number;
  offerPriceFen?: number;
}

function billIn(action: string, reply: Reply): z.infer<typeof billSchema> {
  return expectJson(action, reply, 'the bill', billSchema);
}

async function startShift(client: AppClient, credentials: { badge: string; pin: string }): Promise<string> {
  const cookies = await logInForCookies(client, '/api/sign-in', credentials);
  expectSuccess(
    'starting a shift',
    await client.request('POST', '/api/shift', { json: { floatFen: FLOAT_FEN }, cookies }),
  );
  return cookies;
}

/** The owner of a bill is its cashier, the stranger is another cashier, and staff is the manager. */
export class TillDriver implements ShopDriver {
  readonly takesPaymentCode = true;
  readonly hasNoNotifications = true;
  readonly pages: ShopPages;
  readonly records: TillRecords;
  readonly record: ShopDriver['record'];
  readonly breakHandOver: ShopDriver['breakHandOver'];
  readonly #client: AppClient;
  readonly #cookies: Partial<Record<Role, string>>;
  /** The cookies of cashiers who were hired for one bill, by its ref. */
  readonly #ownCashiers = new Map<string, string>();
  #hired = 0;
  #stocked = 0;

  constructor(client: AppClient, database: AppDatabase, cookies: Partial<Record<Role, string>>) {
    this.#client = client;
    this.#cookies = cookies;
    this.pages = tillPages(client.origin, () => logInForCookies(client, '/api/sign-in', BADGES.owner));
    this.records = new TillRecords(database);
    this.record = (order) => this.records.read(order);
    this.breakHandOver = (order) => this.records.breakReceipts(order);
  }

  async placeOrder({ key, name, lines }: OrderSpec): Promise<Order> {
    const { ref } = billIn('opening a bill', await this.request('POST', '/api/bills', 'owner'));
    const dueMinor = lines.reduce((sum, line) => sum + line.unitMinor * line.quantity, 0);
    const order = { id: ref, spec: { key, name, lines }, dueMinor };
    for (const { unitMinor, quantity } of lines) {
      const barcode = await this.stock(name, { soldBy: 'each', priceFen: unitMinor });
      expectSuccess('ringing up', await this.post(order, 'lines', { barcode, quantity }));
    }
    return order;
  }

  /** Adds a product, and returns its barcode. */
  async stock(name: string, goods: Goods): Promise<string> {
    this.#stocked += 1;
    const barcode = String(6_950_000_000_000 + this.#stocked);
    const product = { ...goods, barcode, name };
    expectSuccess('adding a product', await this.#send('POST', '/api/office/products', 'staff', product));
    return barcode;
  }

  /** Posts to a route under the bill. */
  post(order: Order, action: string, json: object = {}, role: Role = 'owner'): Promise<Reply> {
    return this.#send('POST', `/api/bills/${order.id}/${action}`, role, json, order);
  }

  async voidLastLine(order: Order): Promise<Reply> {
    const { lines } = billIn('reading a bill', await this.view(order, 'owner'));
    return this.post(order, `lines/${lines.at(-1)?.id}/void`);
  }

  /** Moves the bill to a new cashier, whose shift holds nothing else. */
  async giveOwnShift(order: Order): Promise<void> {
    this.#hired += 1;
    const credentials = { badge: String(5000 + this.#hired), pin: '4321' };
    const person = { ...credentials, name: 'Relief cashier', role: 'cashier' };
    expectSuccess('hiring a cashier', await this.#send('POST', '/api/office/staff', 'staff', person));
    expectSuccess('parking a bill', await this.post(order, 'park'));
    this.#ownCashiers.set(order.id, await startShift(this.#client, credentials));
    expectSuccess('recalling a bill', await this.post(order, 'recall'));
  }

  /** Ends the shift from `giveOwnShift`, with the float and `takingsFen` in the drawer. */
  cashUp(order: Order, takingsFen: number): Promise<Reply> {
    return this.#send('POST', '/api/shift/cash-up', 'owner', { countedFen: FLOAT_FEN + takingsFen }, order);
  }

  /** How far over the cash-up finds the drawer. */
  async overAtCashUp(order: Order, takingsFen: number): Promise<number> {
    const reply = await this.cashUp(order, takingsFen);
    return expectJson('cashing up', reply, 'the difference', z.object({ overFen: z.number() })).overFen;
  }

  startPayment(order: Order, role: Role, claimedMinor?: number, paymentCode?: string): Promise<Reply> {
    const claims =
      claimedMinor === undefined ? {} : { ...amountClaims(claimedMinor), balanceFen: claimedMinor };
    return this.post(order, 'alipay', { ...claims, paymentCode }, role);
  }

  view(order: Order, role: Role): Promise<Reply> {
    return this.#send('GET', `/api/bills/${order.id}`, role, undefined, order);
  }

  refresh(order: Order, role: Role): Promise<Reply> {
    return this.post(order, 'alipay/check', {}, role);
  }

  stopWaiting(order: Order): Promise<Reply> {
    return this.post(order, 'alipay/stop');
  }

  cancel(order: Order, role: Role): Promise<Reply> {
    return this.post(order, 'void', {}, role);
  }

  refund(order: Order, request: { amount: string; requestId: string }, role: Role): Promise<Reply> {
    return this.post(order, 'alipay/refunds', { ...request, reason: 'Bruised fruit' }, role);
  }

  runJobs(): Promise<Reply> {
    return this.request('POST', '/api/office/housekeeping', 'staff');
  }

  request(method: 'GET' | 'POST', path: string, role: Role): Promise<Reply> {
    return this.#send(method, path, role, method === 'POST' ? {} : undefined);
  }

  async claims(order: Order): Promise<{ route: OrderClaim }> {
    const { state, tenders, receipts } = billIn('reading a bill', await this.view(order, 'owner'));
    const amounts = tenders
      .filter(({ method, status }) => method === 'alipay' && status === 'taken')
      .map(({ amountFen }) => amountFen);
    const route = {
      state: stateOf(state),
      paidMinor: amounts.reduce((sum, fen) => sum + Math.max(fen, 0), 0),
      refundedMinor: amounts.reduce((sum, fen) => sum + Math.max(-fen, 0), 0),
      handedOver: receipts.filter(({ cancelledAt }) => !cancelledAt).length,
    };
    return { route };
  }

  #send(method: string, path: string, role: Role, json: unknown, order?: Order): Promise<Reply> {
    const ownCashier = role === 'owner' && order ? this.#ownCashiers.get(order.id) : undefined;
    return this.#client.request(method, path, { json, cookies: ownCashier ?? this.#cookies[role] });
  }
}

export const grocersTill: HostApp = {
  entry: 'server/main.ts',
  async connect(client, database) {
    const [owner, stranger, staff] = await Promise.all(
      Object.values(BADGES).map((credentials) => startShift(client, credentials)),
    );
    return new TillDriver(client, database, { owner, stranger, staff });
  },
};
