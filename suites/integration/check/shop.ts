// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A user's driver, as the scenarios' shop driver.
import { randomBytes } from 'node:crypto';
import pLimit from 'p-limit';
import {
  type CheckAnswer,
  type CheckCaller,
  type CheckDriver,
  type CheckOrder,
  NoEvidence,
  type Reply,
  UsageError,
} from 'paygym';
import type { Handoff } from '../drivers/gateway.js';
import type {
  Order,
  OrderClaim,
  OrderRecord,
  OrderSpec,
  Role,
  ShopDriver,
  ShopPages,
} from '../drivers/shop.js';
import { MissingCapability, needs } from '../scenarios/steps/capabilities.js';
import { asideFromItems, type Recorder } from '../world/recorder.js';
import { handoffIn, type NamedHandoff } from './handoff.js';
import { Mismatch } from './requests.js';

const CALLERS: Readonly<Record<Role, CheckCaller>> = {
  owner: 'customer',
  stranger: 'other-customer',
  staff: 'staff',
  anonymous: 'anonymous',
};
const STATES: readonly unknown[] = ['unpaid', 'paid', 'cancelled', 'refunded'];
const AMOUNT_FIELDS =
  'amount total price cents amountCents amount_cents totalAmount total_amount amountFen'.split(' ');
/** Every scenario polls its order, and a development server takes few connections at once. */
const READS_AT_ONCE = 3;
const READ_TRIES = 3;

export interface ShopSetup {
  driver: CheckDriver;
  gatewayPort: number;
  handoff: NamedHandoff | undefined;
  recorder: Recorder | undefined;
  /** Chaos fails calls midway, which only a job can mend. */
  insistsOnJobs: boolean;
}

export class UserShop implements ShopDriver {
  readonly #setup: ShopSetup;
  readonly #driver: CheckDriver;
  readonly #limitReads = pLimit(READS_AT_ONCE);
  /** The app may keep its data from one check to the next, while a seed gives the same keys and request ids. */
  readonly #salt = randomBytes(3).toString('hex');

  constructor(setup: ShopSetup) {
    this.#setup = setup;
    this.#driver = setup.driver;
  }

  get pages(): ShopPages {
    throw new MissingCapability('a browser');
  }

  async placeOrder(spec: OrderSpec): Promise<Order> {
    const wished = spec.lines.reduce((sum, { unitMinor, quantity }) => sum + unitMinor * quantity, 0);
    const wish = { key: spec.key + this.#salt, name: spec.name, cents: wished };
    const { id, cents } = await driven('order', async () => {
      const order = await this.#driver.order(wish);
      if (Number.isSafeInteger(order?.cents) && order.id !== undefined) return order;
      throw new Mismatch(
        'The driver\'s "order" did not return { id, cents }.',
        'Return the total in whole cents.',
      );
    });
    const lines = [{ unitMinor: cents, quantity: 1 }];
    return { id, dueMinor: cents, spec: { key: spec.key, name: spec.name, lines } };
  }

  async startPayment(order: Order, role: Role, claimedMinor?: number): Promise<Reply> {
    const claims = claimedMinor === undefined ? undefined : AMOUNT_FIELDS.map((name) => [name, claimedMinor]);
    const reply = await ask('pay', () =>
      this.#driver.pay(order.id, CALLERS[role], claims && Object.fromEntries(claims)),
    );
    // Scenarios know only 2xx as a success, and a redirect to the cashier is one too.
    return this.handoffIn(reply) ? { ...reply, status: Math.min(reply.status, 200) } : reply;
  }

  handoffIn({ status, text, headers }: Reply): Handoff | undefined {
    return handoffIn(
      { status, text, location: headers.location },
      this.#setup.gatewayPort,
      this.#setup.handoff,
    );
  }

  async view(): Promise<Reply> {
    throw new MissingCapability("an order's page");
  }

  async refresh(order: Order, role: Role): Promise<Reply> {
    const refresh = needs(this.#driver.refresh?.bind(this.#driver), 'refresh');
    return ask('refresh', () => refresh(order.id, CALLERS[role]));
  }

  async cancel(order: Order, role: Role): Promise<Reply> {
    const cancel = needs(this.#driver.cancel?.bind(this.#driver), 'cancel');
    return ask('cancel', () => cancel(order.id, CALLERS[role]));
  }

  async refund(order: Order, request: { amount: string; requestId: string }, role: Role): Promise<Reply> {
    const refund = needs(this.#driver.refund?.bind(this.#driver), 'refund');
    const cents = Math.round(Number(request.amount) * 100);
    if (cents !== order.dueMinor && !this.#driver.features?.includes('partial-refund')) {
      throw new MissingCapability('partial-refund');
    }
    const requestId = request.requestId.slice(0, -this.#salt.length) + this.#salt;
    return ask('refund', () => refund(order.id, CALLERS[role], { cents, requestId }));
  }

  async request(_method: 'GET' | 'POST', path: string): Promise<Reply> {
    const visit = needs(this.#driver.visit?.bind(this.#driver), 'visit');
    return ask('visit', () => visit(path));
  }

  /** Most scenarios run the jobs only in case the app has queued work. Those that rely on them say so. */
  async runJobs(): Promise<Reply> {
    if (this.#setup.insistsOnJobs && !this.#driver.runJobs) {
      throw new MissingCapability('"jobs", to which an app may leave this');
    }
    await driven('jobs', async () => this.#driver.runJobs?.());
    return { status: 200, text: '', cookies: '', headers: {} };
  }

  async record(order: Order): Promise<OrderRecord> {
    const read = (): Promise<CheckOrder> => asideFromItems(this.#setup.recorder, () => this.#read(order.id));
    return recordOf(order, await driven('read', () => this.#limitReads(read)));
  }

  async claims(order: Order): Promise<{ route: OrderClaim }> {
    const { state, paidMinor, refundedMinor, handedOver } = await this.record(order);
    return { route: { state, paidMinor, refundedMinor, handedOver } };
  }

  async breakHandOver(order: Order): Promise<() => Promise<void>> {
    const plant = needs(this.#driver.breakHandOver?.bind(this.#driver), 'break-hand-over');
    const mend = await driven('breakHandOver', () => plant(order.id));
    return () => driven('breakHandOver', mend);
  }

  async #read(id: string): Promise<CheckOrder> {
    for (let tries = 1; ; tries++) {
      try {
        const order = await this.#driver.read(id);
        if (STATES.includes(order?.state)) return asPromised(order, this.#driver);
        throw new Mismatch(
          'The driver\'s "read" returned no known state.',
          `Return one of: ${STATES.join(', ')}.`,
        );
      } catch (error) {
        if (tries === READ_TRIES) throw error;
      }
    }
  }
}

/** A figure that is promised and missing would be made up from the state, and could never be wrong. */
function asPromised(order: CheckOrder, { features }: CheckDriver): CheckOrder {
  const fields = [
    ['handed-over', 'handedOver'],
    ['refunded-amount', 'refundedCents'],
  ] as const;
  for (const [feature, field] of fields) {
    if (!features?.includes(feature) || Number.isSafeInteger(order[field])) continue;
    throw new Mismatch(
      `"read" gave no whole number as ${field}.`,
      `Give one for every order, or leave out "${feature}".`,
    );
  }
  return order;
}

/** What the app does not report follows from the order's state. Scenarios that would turn on it are not run. */
function recordOf(
  { dueMinor }: Order,
  { state: claimed, handedOver, refundedCents }: CheckOrder,
): OrderRecord {
  const refundedMinor = refundedCents ?? (claimed === 'refunded' ? dueMinor : 0);
  // Some apps call an order refunded from the first cent.
  const state = claimed === 'refunded' && refundedMinor > 0 && refundedMinor < dueMinor ? 'paid' : claimed;
  return {
    state,
    paidMinor: state === 'paid' || state === 'refunded' ? dueMinor : 0,
    refundedMinor,
    handedOver: handedOver ?? (state === 'paid' ? 1 : 0),
    totalMinor: dueMinor,
    isDispatched: false,
  };
}

/** A driver that fails shows nothing about the app's safety. */
export async function driven<T>(action: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const detail = error instanceof Error ? error.message : String(error);
    const mismatch =
      error instanceof Mismatch
        ? error
        : new Mismatch(`The driver's "${action}" threw: ${detail}`, 'Correct the driver.');
    throw new NoEvidence(`${mismatch.message} ${mismatch.fix}`, { cause: mismatch });
  }
}

function ask(action: string, send: () => Promise<CheckAnswer>): Promise<Reply> {
  return driven(action, async () => {
    const { status, text = '', location } = await send();
    return { status, text, cookies: '', headers: { location } };
  });
}
