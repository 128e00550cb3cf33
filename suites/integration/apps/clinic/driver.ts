// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { AppClient, Reply } from 'paygym';
import { CheckFailure } from 'paygym';
import { z } from 'zod';
import { amountClaims, expectJson, expectSuccess } from '../../driver-requests.js';
import type { Handoff } from '../../drivers/gateway.js';
import type {
  Order,
  OrderClaim,
  OrderRecord,
  OrderSpec,
  OrderState,
  Role,
  ShopDriver,
  ShopPages,
} from '../../drivers/shop.js';
import type { AppDatabase } from '../../world/database.js';
import type { HostApp } from '../../world/world.js';
import { clinicPages, stateInHtml } from './pages.js';
import { ClinicRecords, stateOf } from './records.js';

const PHONE_NUMBERS = { owner: '13800000001', stranger: '13800000002', staff: '13800000009' };
const PATIENT_IDS = { owner: '1', stranger: '2' };
const PHONE_HEADERS = {
  'user-agent':
    'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1',
};
/** Beyond any move of the clock. */
const SLOT_LEAD_MS = 20 * 24 * 60 * 60_000;

type Form = Record<string, string>;

const yuanSchema = z.string().transform((yuan) => Math.round(Number(yuan) * 100));
const summarySchema = z.object({
  state: z.string(),
  amount_paid: yuanSchema,
  amount_refunded: yuanSchema,
  queue_numbers: z.array(z.unknown()),
});

/** The clinic accepts a form by redirecting, where scenarios know success as 2xx. */
async function post(client: AppClient, path: string, form: Form, cookies?: string): Promise<Reply> {
  const reply = await client.request('POST', path, { form, cookies, headers: PHONE_HEADERS });
  return reply.status >= 300 && reply.status < 400 ? { ...reply, status: 200 } : reply;
}

async function signIn(client: AppClient, phone: string): Promise<string> {
  return expectSuccess('signing in', await post(client, '/sign-in', { phone, password: 'willow-lane' }))
    .cookies;
}

/** The id in the address that an accepted form leads to. */
function createdId(action: string, reply: Reply, address: RegExp): string {
  const { location = '' } = expectSuccess(action, reply).headers;
  const id = address.exec(location)?.[1];
  if (id) return id;
  throw new CheckFailure({
    expected: `${action} to lead to its page as before`,
    happened: `it leads to ${location || 'no other page'}`,
  });
}

export class ClinicDriver implements ShopDriver {
  readonly pages: ShopPages;
  readonly records: ClinicRecords;
  readonly #client: AppClient;
  readonly #cookies: Partial<Record<Role, string>>;
  /** The slot in which each appointment was booked. */
  readonly #slotIds = new Map<string, string>();

  constructor(client: AppClient, database: AppDatabase, cookies: Partial<Record<Role, string>>) {
    this.#client = client;
    this.#cookies = cookies;
    this.pages = clinicPages(client.origin, () => signIn(client, PHONE_NUMBERS.owner));
    this.records = new ClinicRecords(database);
  }

  /** Each appointment has the only place of a slot of its own. */
  async placeOrder({ key, name, lines }: OrderSpec): Promise<Order> {
    const dueMinor = lines.reduce((sum, line) => sum + line.unitMinor * line.quantity, 0);
    const slotId = await this.addSlot(name, dueMinor);
    const booked = await this.#post(`/slots/${slotId}/book`, 'owner', { patient_id: PATIENT_IDS.owner });
    const id = createdId('booking an appointment', booked, /\/appointments\/([\w-]+)$/);
    this.#slotIds.set(id, slotId);
    return { id, dueMinor, spec: { key, name, lines: [{ unitMinor: dueMinor, quantity: 1 }] } };
  }

  async addSlot(service: string, feeMinor: number): Promise<string> {
    const reply = await this.#post('/reception/slots', 'staff', {
      doctor_id: '1',
      service,
      starts_at: new Date(Date.now() + SLOT_LEAD_MS).toISOString().slice(0, 16),
      fee: (feeMinor / 100).toFixed(2),
      places: '1',
    });
    return createdId('adding a slot', reply, /\/slots\/(\d+)$/);
  }

  /** Puts another patient on the waiting list of the appointment's slot. */
  async queueBehind(order: Order): Promise<void> {
    const form = { patient_id: PATIENT_IDS.stranger };
    const path = `/slots/${this.#slotIds.get(order.id)}/wait`;
    expectSuccess('joining a waiting list', await this.#post(path, 'stranger', form));
  }

  callOff(order: Order): Promise<Reply> {
    return this.#post(`/reception/slots/${this.#slotIds.get(order.id)}/call-off`, 'staff');
  }

  reschedule(order: Order, slotId: string): Promise<Reply> {
    return this.#post(`/appointments/${order.id}/reschedule`, 'owner', { slot_id: slotId });
  }

  startPayment(order: Order, role: Role, claimedMinor?: number): Promise<Reply> {
    const claims = claimedMinor === undefined ? {} : amountClaims(claimedMinor);
    const form: Form = Object.fromEntries(
      Object.entries(claims).map(([name, value]) => [name, String(value)]),
    );
    if (form.amount) form.fee = form.amount;
    return this.#post(`/appointments/${order.id}/alipay`, role, form);
  }

  handoffIn({ headers, text }: Reply): Handoff {
    return headers.location ? { url: headers.location } : { form: text };
  }

  view(order: Order, role: Role): Promise<Reply> {
    return this.request('GET', `/appointments/${order.id}/summary`, role);
  }

  refresh(order: Order, role: Role): Promise<Reply> {
    return this.#post(`/appointments/${order.id}/alipay/check`, role);
  }

  cancel(order: Order, role: Role): Promise<Reply> {
    return this.#post(`/appointments/${order.id}/cancel`, role);
  }

  refund(order: Order, request: { amount: string; requestId: string }, role: Role): Promise<Reply> {
    const form = { amount: request.amount, request_id: request.requestId, reason: 'Goodwill' };
    return this.#post(`/reception/appointments/${order.id}/refunds`, role, form);
  }

  payAnotherWay(order: Order): Promise<Reply> {
    return this.#post(`/reception/appointments/${order.id}/take-fee`, 'staff');
  }

  dispatch(order: Order): Promise<Reply> {
    return this.#post(`/reception/appointments/${order.id}/check-in`, 'staff');
  }

  runJobs(): Promise<Reply> {
    return this.#post('/reception/jobs', 'staff');
  }

  request(method: 'GET' | 'POST', path: string, role: Role): Promise<Reply> {
    if (method === 'POST') return this.#post(path, role);
    return this.#client.request(method, path, { cookies: this.#cookies[role], headers: PHONE_HEADERS });
  }

  record(order: Order): Promise<OrderRecord> {
    return this.records.read(order);
  }

  breakHandOver(order: Order): Promise<() => Promise<void>> {
    return this.records.breakRoster(order);
  }

  async claims(order: Order): Promise<{ route: OrderClaim; page: OrderState }> {
    const reply = await this.view(order, 'owner');
    const summary = expectJson('reading an appointment', reply, 'its summary', summarySchema);
    const page = await this.request('GET', `/appointments/${order.id}`, 'owner');
    const route = {
      state: stateOf(summary.state),
      paidMinor: summary.amount_paid,
      refundedMinor: summary.amount_refunded,
      handedOver: summary.queue_numbers.length,
    };
    return { route, page: stateInHtml(expectSuccess("the appointment's page", page).text) };
  }

  #post(path: string, role: Role, form: Form = {}): Promise<Reply> {
    return post(this.#client, path, form, this.#cookies[role]);
  }
}

export const clinic: HostApp<ClinicDriver> = {
  command: ['python', '-m', 'clinic'],
  async connect(client, database) {
    const [owner, stranger, staff] = await Promise.all(
      Object.values(PHONE_NUMBERS).map((phone) => signIn(client, phone)),
    );
    return new ClinicDriver(client, database, { owner, stranger, staff });
  },
};
