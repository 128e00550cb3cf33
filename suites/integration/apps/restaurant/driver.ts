// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { AppClient } from 'paygym';
import { jsonIn, type Reply } from 'paygym';
import { z } from 'zod';
import { attributeInHtml, attributeOnPage, buttonOrLink, logInBrowser } from '../../driver-pages.js';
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
import type { HostApp } from '../../world/world.js';
import { RestaurantRecords, slipSchema, stateOf, timesCooked } from './records.js';

const PIN = '2468';
const STAGE_ATTRIBUTE = 'data-stage';
const PAY_BUTTON = 'Pay with Alipay';

const codeSchema = z.object({ qr_code: z.string().min(1) });
const chitSchema = z.object({
  code: z.string().regex(/^[\w-]+$/),
  stage: z.number(),
  paid_fen: z.number(),
  refunded_fen: z.number(),
  slips: z.array(slipSchema),
});

interface Party {
  sittingId: number;
  servicePercent: number;
  cookies: string;
  /** A dish of the seeded menu that the party always orders, in place of one made for the order. */
  sku?: string;
}

function withServiceCharge(foodMinor: number, percent: number): number {
  return foodMinor + Math.floor((foodMinor * percent + 50) / 100);
}

async function sitDown(client: AppClient, table: string, servicePercent = 0): Promise<Party> {
  const reply = await client.request('POST', '/api/sittings', { json: { table, pin: PIN } });
  const { id } = expectJson('unlocking a screen', reply, 'the sitting', z.object({ id: z.number() }));
  return { sittingId: id, servicePercent, cookies: reply.cookies };
}

function screensOf({ origin }: AppClient, party: Party): ShopPages {
  return {
    showsQrCode: true,
    logIn: (profile) => logInBrowser(profile, origin, party.cookies),
    orderUrl: (order) => `${origin}/chits/${order.id}`,
    payButton: (page) => buttonOrLink(page, PAY_BUTTON),
    otherButtons: (page) =>
      page.getByRole('button').filter({ hasNotText: PAY_BUTTON }).filter({ hasNotText: 'Cancel order' }),
    async stateShown(page) {
      const stage = await attributeOnPage(page, STAGE_ATTRIBUTE);
      return stage === undefined ? undefined : stateOf(Number(stage));
    },
  };
}

interface Connection {
  client: AppClient;
  records: RestaurantRecords;
  cookies: Partial<Record<Role, string>>;
}

/** Drives the restaurant for one party, which is the owner of every order that it places. */
export class RestaurantDriver implements ShopDriver {
  readonly pages: ShopPages;
  readonly records: RestaurantRecords;
  readonly #connection: Connection;
  readonly #party: Party;

  constructor(connection: Connection, party: Party) {
    this.#connection = connection;
    this.#party = party;
    this.records = connection.records;
    this.pages = screensOf(connection.client, party);
  }

  async addTable(label: string, servicePercent: number): Promise<void> {
    const table = { label, pin: PIN, service_percent: servicePercent };
    expectSuccess('adding a table', await this.#send('POST', '/api/office/tables', 'staff', table));
  }

  /** A driver for another party, at a new table. */
  async seatParty(label: string, servicePercent: number, sku?: string): Promise<RestaurantDriver> {
    await this.addTable(label, servicePercent);
    const party = await sitDown(this.#connection.client, label, servicePercent);
    return new RestaurantDriver(this.#connection, { ...party, sku });
  }

  moveParty(table: string): Promise<Reply> {
    return this.#send('PUT', `/api/floor/sittings/${this.#party.sittingId}`, 'staff', { table });
  }

  clearTable(): Promise<Reply> {
    return this.#send('DELETE', `/api/floor/sittings/${this.#party.sittingId}`, 'staff');
  }

  /** An order has one dish and no discount. */
  async placeOrder({ key, name, lines }: OrderSpec): Promise<Order> {
    const [{ unitMinor, quantity } = { unitMinor: 1, quantity: 1 }] = lines;
    const { sku = key, servicePercent } = this.#party;
    if (sku === key) {
      const dish = { sku, name, price_fen: unitMinor, station: 'noodles', daily_portions: 100 };
      expectSuccess('adding a dish', await this.#send('POST', '/api/office/dishes', 'staff', dish));
    }
    const reply = await this.#send('POST', '/api/chits', 'owner', { lines: [{ sku, quantity }] });
    return {
      id: expectJson('placing an order', reply, 'the chit', chitSchema).code,
      spec: { key, name, lines: [{ unitMinor, quantity }] },
      dueMinor: withServiceCharge(unitMinor * quantity, servicePercent),
    };
  }

  startPayment(order: Order, role: Role, claimedMinor?: number): Promise<Reply> {
    const claims =
      claimedMinor === undefined
        ? {}
        : { ...amountClaims(claimedMinor), amount_fen: claimedMinor, total_fen: claimedMinor };
    return this.#send('POST', `/api/chits/${order.id}/qr`, role, claims);
  }

  handoffIn(reply: Reply): Handoff | undefined {
    const answer = codeSchema.safeParse(jsonIn(reply)).data;
    return answer && { qrCode: answer.qr_code };
  }

  view(order: Order, role: Role): Promise<Reply> {
    return this.request('GET', `/api/chits/${order.id}`, role);
  }

  refresh(order: Order, role: Role): Promise<Reply> {
    return this.request('POST', `/api/chits/${order.id}/check`, role);
  }

  cancel(order: Order, role: Role): Promise<Reply> {
    return this.#send('DELETE', `/api/chits/${order.id}`, role);
  }

  refund(
    order: Order,
    { amount, requestId }: { amount: string; requestId: string },
    role: Role,
  ): Promise<Reply> {
    return this.#send('POST', `/api/counter/chits/${order.id}/refunds`, role, {
      amount,
      request_id: requestId,
    });
  }

  changeQuantity(order: Order, quantity: number): Promise<Reply> {
    return this.#send('PUT', `/api/chits/${order.id}`, 'owner', {
      lines: [{ sku: order.spec.key, quantity }],
    });
  }

  payAnotherWay(order: Order): Promise<Reply> {
    return this.#send('POST', `/api/counter/chits/${order.id}/cash`, 'staff', {
      tendered_fen: order.dueMinor,
    });
  }

  handBackCash(order: Order, amountMinor: number): Promise<Reply> {
    return this.#send('POST', `/api/counter/chits/${order.id}/cash-back`, 'staff', {
      amount_fen: amountMinor,
    });
  }

  async enterByHand(tender: 'alipay' | 'card', reference: string, amountMinor: number): Promise<void> {
    const entry = { tender, reference, amount_fen: amountMinor };
    expectSuccess('entering takings', await this.#send('POST', '/api/office/takings', 'staff', entry));
  }

  async dispatch(order: Order): Promise<Reply> {
    const [slip] = await this.records.slips(order);
    return this.request('POST', `/api/kitchen/slips/${slip?.id ?? 0}/done`, 'staff');
  }

  runJobs(): Promise<Reply> {
    return this.request('POST', '/api/office/jobs', 'staff');
  }

  request(method: 'GET' | 'POST', path: string, role: Role): Promise<Reply> {
    return this.#send(method, path, role, method === 'POST' ? {} : undefined);
  }

  record(order: Order): ReturnType<ShopDriver['record']> {
    return this.records.chit(order);
  }

  breakHandOver(order: Order): Promise<() => Promise<void>> {
    return this.records.breakSlips(order);
  }

  async claims(order: Order): Promise<{ route: OrderClaim; page: OrderState }> {
    const chit = expectJson('reading an order', await this.view(order, 'owner'), 'the chit', chitSchema);
    const page = expectSuccess("the order's page", await this.request('GET', `/chits/${order.id}`, 'owner'));
    const route = {
      state: stateOf(chit.stage),
      paidMinor: chit.paid_fen,
      refundedMinor: chit.refunded_fen,
      handedOver: timesCooked(chit.slips),
    };
    return { route, page: stateOf(Number(attributeInHtml(page.text, STAGE_ATTRIBUTE))) };
  }

  #send(method: string, path: string, role: Role, json?: unknown): Promise<Reply> {
    const cookies = role === 'owner' ? this.#party.cookies : this.#connection.cookies[role];
    return this.#connection.client.request(method, path, { json, cookies });
  }
}

export const restaurant: HostApp<RestaurantDriver> = {
  command: ['python', '-m', 'noodlebar'],
  async connect(client, database) {
    const [party, neighbours, staff] = await Promise.all([
      sitDown(client, 'A1'),
      sitDown(client, 'A2'),
      logInForCookies(client, '/api/shift', { name: 'lan', password: 'hand-pulled' }),
    ]);
    const cookies = { stranger: neighbours.cookies, staff };
    return new RestaurantDriver({ client, records: new RestaurantRecords(database), cookies }, party);
  },
};
