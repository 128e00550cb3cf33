// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { AppClient } from 'paygym';
import { isRefusal, jsonIn, type Reply } from 'paygym';
import { z } from 'zod';
import { attributeInHtml, attributeOnPage, buttonOrLink, logInBrowser } from '../../driver-pages.js';
import { amountClaims, expectJson, expectSuccess, logInForCookies } from '../../driver-requests.js';
import type { Handoff } from '../../drivers/gateway.js';
import type { DepositRecord, HoldGateway, HoldShop } from '../../drivers/holds.js';
import type {
  Order,
  OrderClaim,
  OrderRecord,
  OrderSpec,
  OrderState,
  Role,
  ShopPages,
} from '../../drivers/shop.js';
import type { AppDatabase } from '../../world/database.js';
import type { HostApp } from '../../world/world.js';
import { breakKeyPasses, readBooking, readDeposit, stateOf } from './records.js';
import { DAILY_RATE_MINOR, DAY_MS, HIRE_DAYS } from './tariff.js';

const EMAILS = { owner: 'lan@example.com', stranger: 'wei@example.com', staff: 'desk@example.com' };
const STATUS_ATTRIBUTE = 'data-booking-status';
const HOLD_BUTTON = 'Hold deposit with Alipay';
const COLLECTION_TRIES = 3;
const AT_COLLECTION = { odometerKm: 1000, fuelEighths: 8 };

const fen = z.string().transform((yuan) => Math.round(Number(yuan) * 100));
const bookingSchema = z.object({
  reference: z.string().regex(/^[\w-]+$/),
  status: z.string(),
  balance: z.object({ held: fen, returned: fen }),
  keyPasses: z.array(z.object({ state: z.string() })),
  bill: z.object({ charges: z.array(z.object({ id: z.number(), kind: z.string() })) }),
});

export interface ReturnReport {
  drivenKm: number;
  fuelEighthsUsed: number;
  damageMinor: readonly number[];
  /** A cleaning charge that the desk adds, and then forgives. */
  forgivenMinor: number;
}

interface Connection {
  client: AppClient;
  database: AppDatabase;
  gateway: HoldGateway;
  cookies: Partial<Record<Role, string>>;
}

function bookingIn(action: string, reply: Reply): z.infer<typeof bookingSchema> {
  return expectJson(action, reply, 'the booking', bookingSchema);
}

function yuan(amountMinor: number): string {
  return (amountMinor / 100).toFixed(2);
}

function logIn(client: AppClient, email: string): Promise<string> {
  return logInForCookies(client, '/api/session', { email, password: 'open-road' });
}

function pagesOf(client: AppClient): ShopPages {
  return {
    showsQrCode: true,
    logIn: async (profile) => logInBrowser(profile, client.origin, await logIn(client, EMAILS.owner)),
    orderUrl: (order) => `${client.origin}/bookings/${order.id}`,
    payButton: (page) => buttonOrLink(page, HOLD_BUTTON),
    otherButtons: (page) =>
      page.getByRole('button').filter({ hasNotText: new RegExp(`${HOLD_BUTTON}|Cancel booking|Sign out`) }),
    async stateShown(page) {
      const status = await attributeOnPage(page, STATUS_ATTRIBUTE);
      return status === undefined ? undefined : stateOf(status);
    },
  };
}

/** An order is a booking, with the damage waiver, of a car of its own. What is due is the deposit. */
export class CarHireDriver implements HoldShop {
  readonly pages: ShopPages;
  readonly #connection: Connection;
  readonly #leadMs: number;

  /** By default a hire starts too late for any move of the clock to make it a no-show. */
  constructor(connection: Connection, leadMs = 2 * DAY_MS) {
    this.#connection = connection;
    this.#leadMs = leadMs;
    this.pages = pagesOf(connection.client);
  }

  startingIn(leadMs: number): CarHireDriver {
    return new CarHireDriver(this.#connection, leadMs);
  }

  async placeOrder(spec: OrderSpec): Promise<Order> {
    const dueMinor = spec.lines.reduce((sum, line) => sum + line.unitMinor * line.quantity, 0);
    const startsAt = this.#connection.gateway.now() + this.#leadMs;
    const reply = await this.#send('POST', '/api/bookings', 'owner', {
      plate: await this.#addCar(spec.key, spec.name, dueMinor),
      startsAt: new Date(startsAt).toISOString(),
      endsAt: new Date(startsAt + HIRE_DAYS * DAY_MS).toISOString(),
      extras: ['damage-waiver'],
    });
    const placed = { key: spec.key, name: spec.name, lines: [{ unitMinor: dueMinor, quantity: 1 }] };
    return { id: bookingIn('reserving a car', reply).reference, spec: placed, dueMinor };
  }

  startPayment(order: Order, role: Role, claimedMinor?: number): Promise<Reply> {
    const claims =
      claimedMinor === undefined ? {} : { ...amountClaims(claimedMinor), deposit: yuan(claimedMinor) };
    return this.#send('POST', `/api/bookings/${order.id}/alipay-hold`, role, claims);
  }

  handoffIn(reply: Reply): Handoff | undefined {
    const link = z.object({ link: z.string().min(1) }).safeParse(jsonIn(reply)).data?.link;
    return link === undefined ? undefined : { qrCode: link };
  }

  view(order: Order, role: Role): Promise<Reply> {
    return this.request('GET', `/api/bookings/${order.id}`, role);
  }

  refresh(order: Order, role: Role): Promise<Reply> {
    return this.request('POST', `/api/bookings/${order.id}/alipay-hold/refresh`, role);
  }

  cancel(order: Order, role: Role): Promise<Reply> {
    return this.request('POST', `/api/bookings/${order.id}/cancellation`, role);
  }

  refund(): Promise<Reply> {
    throw new Error('A deposit is released, never refunded. Take this scenario out of the rubric.');
  }

  /** Changes to a car whose deposit is that many times as large. */
  async changeQuantity(order: Order, quantity: number): Promise<Reply> {
    const plate = await this.#addCar(
      `${order.spec.key}-x${quantity}`,
      'A larger car',
      order.dueMinor * quantity,
    );
    return this.#send('PUT', `/api/bookings/${order.id}/car`, 'owner', { plate });
  }

  payAnotherWay(order: Order): Promise<Reply> {
    return this.#atDesk(order, 'counter-deposit');
  }

  /** The desk tries again, because a careful app keeps the car back when a busy machine makes its query time out. */
  async dispatch(order: Order): Promise<Reply> {
    const collect = (): Promise<Reply> => this.#atDesk(order, 'collection', AT_COLLECTION);
    let reply = await collect();
    for (let tries = 1; tries < COLLECTION_TRIES && isRefusal(reply); tries++) reply = await collect();
    return reply;
  }

  async takeBack(order: Order, billMinor: number): Promise<void> {
    expectSuccess('returning a car', await this.#atDesk(order, 'return', AT_COLLECTION));
    if (billMinor > 0) await this.#chargeCleaning(order, billMinor);
  }

  async takeBackUsed(order: Order, report: ReturnReport): Promise<void> {
    const inspection = {
      odometerKm: AT_COLLECTION.odometerKm + report.drivenKm,
      fuelEighths: AT_COLLECTION.fuelEighths - report.fuelEighthsUsed,
      damage: report.damageMinor.map((amount) => ({ description: 'Scratch', repair: yuan(amount) })),
    };
    expectSuccess('returning a car', await this.#atDesk(order, 'return', inspection));
    const chargeId = await this.#chargeCleaning(order, report.forgivenMinor);
    expectSuccess('forgiving a charge', await this.#atDesk(order, `charges/${chargeId}/forgiveness`));
  }

  deduct(order: Order, request: { amount: string; requestId: string }, role: Role): Promise<Reply> {
    return this.#atDesk(order, 'deductions', { ...request, reason: 'Motorway toll' }, role);
  }

  settle(order: Order, role: Role): Promise<Reply> {
    return this.#atDesk(order, 'settlement', {}, role);
  }

  runJobs(): Promise<Reply> {
    return this.request('POST', '/api/desk/housekeeping', 'staff');
  }

  request(method: 'GET' | 'POST', path: string, role: Role): Promise<Reply> {
    return this.#send(method, path, role, method === 'POST' ? {} : undefined);
  }

  record(order: Order): Promise<OrderRecord> {
    return readBooking(this.#connection.database, order);
  }

  deposit(order: Order): Promise<DepositRecord> {
    return readDeposit(this.#connection.database, order);
  }

  breakHandOver(order: Order): Promise<() => Promise<void>> {
    return breakKeyPasses(this.#connection.database, order);
  }

  async claims(order: Order): Promise<{ route: OrderClaim; page: OrderState }> {
    const { status, balance, keyPasses } = bookingIn('reading a booking', await this.view(order, 'owner'));
    const page = expectSuccess(
      "the booking's page",
      await this.request('GET', `/bookings/${order.id}`, 'owner'),
    );
    const route = {
      state: stateOf(status),
      paidMinor: balance.held,
      refundedMinor: balance.returned,
      handedOver: keyPasses.filter(({ state }) => state !== 'void').length,
    };
    return { route, page: stateOf(attributeInHtml(page.text, STATUS_ATTRIBUTE) ?? '') };
  }

  async #addCar(plate: string, model: string, depositMinor: number): Promise<string> {
    const prices = { dailyRate: yuan(DAILY_RATE_MINOR), deposit: yuan(depositMinor) };
    const car = {
      plate,
      model,
      category: 'saloon',
      seats: 5,
      branchCode: 'CTU',
      odometerKm: AT_COLLECTION.odometerKm,
    };
    expectSuccess(
      'adding a car',
      await this.#send('POST', '/api/desk/vehicles', 'staff', { ...car, ...prices }),
    );
    return plate;
  }

  /** Returns the charge's id. */
  async #chargeCleaning(order: Order, amountMinor: number): Promise<number | undefined> {
    const charge = { kind: 'cleaning', description: 'Stained seats', amount: yuan(amountMinor) };
    const { bill } = bookingIn('adding a charge', await this.#atDesk(order, 'charges', charge));
    return bill.charges.find(({ kind }) => kind === 'cleaning')?.id;
  }

  #atDesk(order: Order, action: string, json: object = {}, role: Role = 'staff'): Promise<Reply> {
    return this.#send('POST', `/api/desk/bookings/${order.id}/${action}`, role, json);
  }

  #send(method: string, path: string, role: Role, json: unknown): Promise<Reply> {
    const { client, cookies } = this.#connection;
    return client.request(method, path, { json, cookies: cookies[role] });
  }
}

export const carHire: HostApp<CarHireDriver, HoldGateway> = {
  entry: 'src/main.ts',
  async connect(client, database, gateway) {
    const [owner, stranger, staff] = await Promise.all(
      Object.values(EMAILS).map((email) => logIn(client, email)),
    );
    return new CarHireDriver({ client, database, gateway, cookies: { owner, stranger, staff } });
  },
};
