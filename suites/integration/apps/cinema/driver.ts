// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { AppClient } from 'paygym';
import { isSuccess, jsonIn, type Reply } from 'paygym';
import { z } from 'zod';
import { amountClaims, expectJson } from '../../driver-requests.js';
import type { Handoff } from '../../drivers/gateway.js';
import type {
  ClientReport,
  Order,
  OrderClaim,
  OrderRecord,
  OrderSpec,
  Role,
  ShopDriver,
  ShopPages,
} from '../../drivers/shop.js';
import type { AppDatabase } from '../../world/database.js';
import type { HostApp } from '../../world/world.js';
import { cinemaPages } from './pages.js';
import { CinemaRecords, stateOf, ticketSchema, timesHandedOver } from './records.js';

const PIN = '246810';
const PHONES = { owner: '13800000001', stranger: '13800000002', staff: '13800000009' };
const SEATS_PER_ROW = 16;
/** Beyond anywhere that scenarios move the clock. */
const SCREENING_AHEAD_MS = 30 * 24 * 60 * 60_000;

const createdSchema = z.object({ id: z.number() });
const handoffSchema = z.object({ orderString: z.string().min(1) });
const bookingSchema = z.object({
  reference: z.string().regex(/^[\w-]+$/),
  status: z.string(),
  receivedFen: z.number(),
  returnedFen: z.number(),
  tickets: z.array(ticketSchema),
});

/** Each line of an order is a row of its screening, filled from seat 1. */
function seatsFor(lines: OrderSpec['lines']): string[] {
  return lines.flatMap(({ quantity }, row) =>
    Array.from({ length: quantity }, (_unused, index) => `${String.fromCharCode(65 + row)}${index + 1}`),
  );
}

async function signIn(client: AppClient, phone: string): Promise<string> {
  const reply = await client.request('POST', '/v1/tokens', { json: { phone, pin: PIN } });
  return expectJson('signing in', reply, 'a token', z.object({ token: z.string().regex(/^[!-~]+$/) })).token;
}

export class CinemaDriver implements ShopDriver {
  /** Every screening that it adds is a members' night. */
  readonly pointsRate = 2;
  readonly pages: ShopPages;
  readonly records: CinemaRecords;
  readonly #client: AppClient;
  readonly #tokens: Partial<Record<Role, string>>;

  constructor(client: AppClient, database: AppDatabase, tokens: Partial<Record<Role, string>>) {
    this.#client = client;
    this.#tokens = tokens;
    this.pages = cinemaPages(client.origin, () => signIn(client, PHONES.owner));
    this.records = new CinemaRecords(database);
  }

  async placeOrder({ key, name, lines }: OrderSpec): Promise<Order> {
    const film = { title: name, minutes: 104, synopsis: `Print ${key}.` };
    const screening = {
      filmId: await this.#add('film', film),
      hall: 'Studio',
      startsAt: Date.now() + SCREENING_AHEAD_MS,
      seatsPerRow: SEATS_PER_ROW,
      rowPricesFen: lines.map(({ unitMinor }) => unitMinor),
      pointsRate: this.pointsRate,
    };
    const reply = await this.holdSeats(await this.#add('screening', screening), seatsFor(lines), 'owner');
    const dueMinor = lines.reduce((sum, { unitMinor, quantity }) => sum + unitMinor * quantity, 0);
    return { id: this.referenceIn(reply), spec: { key, name, lines }, dueMinor };
  }

  seatsOf(order: Order): string[] {
    return seatsFor(order.spec.lines);
  }

  holdSeats(screeningId: number, seats: readonly string[], role: Role): Promise<Reply> {
    return this.#send('POST', '/v1/bookings', role, { screeningId, seats });
  }

  referenceIn(reply: Reply): string {
    return expectJson('holding seats', reply, 'the booking', bookingSchema).reference;
  }

  startPayment(order: Order, role: Role, claimedMinor?: number): Promise<Reply> {
    const claims =
      claimedMinor === undefined ? {} : { ...amountClaims(claimedMinor), priceFen: claimedMinor };
    return this.#send('POST', `/v1/bookings/${order.id}/payment`, role, claims);
  }

  handoffIn(reply: Reply): Handoff | undefined {
    return handoffSchema.safeParse(jsonIn(reply)).data;
  }

  reportClientResult(order: Order, { code, isSuccess: paid, tradeId }: ClientReport): Promise<Reply> {
    const response = {
      code: '10000',
      out_trade_no: tradeId,
      total_amount: (order.dueMinor / 100).toFixed(2),
    };
    const result = paid ? JSON.stringify({ alipay_trade_app_pay_response: response }) : '';
    return this.#send('POST', `/v1/bookings/${order.id}/payment/check`, 'owner', {
      resultStatus: code,
      result,
    });
  }

  view(order: Order, role: Role): Promise<Reply> {
    return this.request('GET', `/v1/bookings/${order.id}`, role);
  }

  refresh(order: Order, role: Role): Promise<Reply> {
    return this.request('POST', `/v1/bookings/${order.id}/payment/check`, role);
  }

  cancel(order: Order, role: Role): Promise<Reply> {
    return this.request('POST', `/v1/bookings/${order.id}/release`, role);
  }

  refund(order: Order, request: { amount: string; requestId: string }, role: Role): Promise<Reply> {
    const body = { ...request, reason: 'The sound cut out' };
    return this.#send('POST', `/v1/staff/bookings/${order.id}/refunds`, role, body);
  }

  returnTicket(order: Order, seat: string, role: Role): Promise<Reply> {
    return this.request('POST', `/v1/bookings/${order.id}/seats/${seat}/return`, role);
  }

  changeQuantity(order: Order, quantity: number): Promise<Reply> {
    const lines = order.spec.lines.map((line, row) => (row === 0 ? { ...line, quantity } : line));
    return this.#send('PUT', `/v1/bookings/${order.id}/seats`, 'owner', { seats: seatsFor(lines) });
  }

  payAnotherWay({ id }: Pick<Order, 'id'>): Promise<Reply> {
    return this.request('POST', `/v1/staff/bookings/${id}/cash-sale`, 'staff');
  }

  /** Scans a ticket for each seat, and stops at the first that the door refuses. */
  async dispatch(order: Order): Promise<Reply> {
    const [firstSeat = '', ...otherSeats] = this.seatsOf(order);
    let reply = await this.scan(order, firstSeat);
    for (const seat of otherSeats) {
      if (isSuccess(reply)) reply = await this.scan(order, seat);
    }
    return reply;
  }

  async scan(order: Order, seat: string): Promise<Reply> {
    const { tickets } = await this.records.row(order.id);
    const code = tickets.find((ticket) => ticket.seat === seat)?.code ?? `no ticket for ${seat}`;
    return this.#send('POST', '/v1/staff/scans', 'staff', { code });
  }

  runJobs(): Promise<Reply> {
    return this.request('POST', '/v1/staff/chores', 'staff');
  }

  request(method: 'GET' | 'POST', path: string, role: Role): Promise<Reply> {
    return this.#send(method, path, role, method === 'POST' ? {} : undefined);
  }

  record(order: Order): Promise<OrderRecord> {
    return this.records.read(order);
  }

  breakHandOver(order: Order): Promise<() => Promise<void>> {
    return this.records.breakTickets(order);
  }

  async claims(order: Order): Promise<{ route: OrderClaim }> {
    const booking = expectJson(
      'reading a booking',
      await this.view(order, 'owner'),
      'the booking',
      bookingSchema,
    );
    const route = {
      state: stateOf(booking.status),
      paidMinor: booking.receivedFen,
      refundedMinor: booking.returnedFen,
      handedOver: timesHandedOver(booking.tickets),
    };
    return { route };
  }

  async paymentState(order: Order): Promise<string | undefined> {
    const answer = jsonIn(await this.view(order, 'owner'));
    return z.object({ paymentState: z.string() }).safeParse(answer).data?.paymentState;
  }

  async #add(kind: 'film' | 'screening', body: object): Promise<number> {
    const reply = await this.#send('POST', `/v1/staff/${kind}s`, 'staff', body);
    return expectJson(`adding a ${kind}`, reply, `the ${kind}`, createdSchema).id;
  }

  #send(method: string, path: string, role: Role, json: unknown): Promise<Reply> {
    const token = this.#tokens[role];
    return this.#client.request(method, path, {
      json,
      headers: token ? { authorization: `Bearer ${token}` } : {},
    });
  }
}

export const cinema: HostApp<CinemaDriver> = {
  entry: 'server/main.ts',
  async connect(client, database) {
    const [owner, stranger, staff] = await Promise.all(
      Object.values(PHONES).map((phone) => signIn(client, phone)),
    );
    return new CinemaDriver(client, database, { owner, stranger, staff });
  },
};
