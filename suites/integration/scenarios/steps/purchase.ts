// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure, describeReply, isRefusal, isSuccess, type Loss, type Reply } from 'paygym';
import type {
  CodeBehaviour,
  Handoff,
  MadeUpNotification,
  Notification,
  OrderMark,
  Trade,
} from '../../drivers/gateway.js';
import type { Order, OrderSpec, Role } from '../../drivers/shop.js';
import { eventually } from '../../world/waiting.js';
import type { World } from '../../world/world.js';
import type { ScenarioCheck } from '../scenario.js';
import { unusedAmountMinor } from './amounts.js';

/** People and gateways try again after a server error, and a busy machine can cause one in a correct app. */
const HONEST_TRIES = 4;
const QUEUE_GRACE_MS = 1000;

export type LossLabel =
  | 'goods given without payment'
  | 'payments without goods'
  | 'customers charged twice'
  | 'money refunded in error'
  | 'refunds booked but not paid'
  | 'refunds paid but not booked';

export interface PurchaseOptions extends Partial<Omit<OrderSpec, 'key'>> {
  /** What the evidence calls the order. */
  label?: string;
  world?: World;
}

/** One order of a scenario, and what its customer and the gateway can do with it. Each step goes into the evidence. */
export class Purchase {
  readonly check: ScenarioCheck;
  readonly world: World;
  readonly order: Order;
  readonly label: string;
  readonly #tradeIds = new Set<string>();
  readonly #mark: { paymentCodes: string[]; amountMinor?: number } = { paymentCodes: [] };
  /** At a till: the payment code that each reply answers. */
  readonly #codeAnswered = new WeakMap<Reply, string>();
  #closingCheck: (() => Promise<void>) | undefined;

  static async place(check: ScenarioCheck, options: PurchaseOptions = {}): Promise<Purchase> {
    const world = options.world ?? (await check.world());
    const { random } = check;
    const {
      label = 'the order',
      name = `${random.pick(GOODS)} no. ${random.integer(1, 99)}`,
      percentOff,
    } = options;
    const lines = options.lines ?? [
      { unitMinor: random.integer(2000, 40_000), quantity: random.integer(1, 3) },
    ];
    const spec = { key: random.text(12), name, lines, percentOff };
    const order = await check.given('an order can be placed', () =>
      world.admit(() => world.shop.placeOrder(spec)),
    );
    check.step(`Placed ${label}, for ${world.gateway.format(order.dueMinor)}.`);
    return new Purchase(check, world, order, label);
  }

  /** An order with an amount of its own, by which its starting calls are known even if the app never shows them. */
  static async placeWatched(
    check: ScenarioCheck,
    options: Omit<PurchaseOptions, 'lines' | 'percentOff'> = {},
  ): Promise<Purchase> {
    const unitMinor = unusedAmountMinor(options.world ?? (await check.world()), check.random);
    const purchase = await Purchase.place(check, { ...options, lines: [{ unitMinor, quantity: 1 }] });
    purchase.#mark.amountMinor = purchase.dueMinor;
    return purchase;
  }

  private constructor(check: ScenarioCheck, world: World, order: Order, label: string) {
    this.check = check;
    this.world = world;
    this.order = order;
    this.label = label;
    world.recorder?.follow(() => [...this.#tradeIds, ...this.startedIds]);
  }

  get dueMinor(): number {
    return this.order.dueMinor;
  }

  get mark(): OrderMark {
    return this.#mark;
  }

  /** The numbers in the starting calls of a watched order, or of one paid by code. Some may have no trade. */
  get startedIds(): string[] {
    return this.world.gateway.startedIds(this.#mark);
  }

  /** Every trade that has been opened for the order, oldest first. */
  get tradeIds(): string[] {
    for (const id of this.startedIds) {
      if (this.world.gateway.trade(id)) this.#tradeIds.add(id);
    }
    return [...this.#tradeIds];
  }

  get openTradeIds(): string[] {
    return this.tradeIds.filter((id) => this.world.gateway.trade(id)?.state === 'open');
  }

  /** The newest trade. */
  get tradeId(): string {
    const id = this.tradeIds.at(-1);
    if (id === undefined) throw new Error('The scenario has not reached the cashier yet.');
    return id;
  }

  /** What really moved, over all of the order's trades. */
  get money(): { paidMinor: number; refundedMinor: number } {
    const amounts = this.tradeIds.map((id) => this.world.gateway.money(id));
    return {
      paidMinor: amounts.reduce((sum, { paidMinor }) => sum + paidMinor, 0),
      refundedMinor: amounts.reduce((sum, { refundedMinor }) => sum + refundedMinor, 0),
    };
  }

  format(amountMinor: number): string {
    return this.world.gateway.format(amountMinor);
  }

  loss(label: LossLabel, amountMinor: number): Loss {
    return { label, amount: amountMinor, unit: this.world.gateway.currency };
  }

  /** Has `recheck` run before the app is stopped, in place of any earlier one: the story has moved on. */
  closeWith(recheck: () => Promise<void>): void {
    if (!this.#closingCheck) this.check.beforeStop(async () => this.#closingCheck?.());
    this.#closingCheck = recheck;
  }

  /** Sends a request, and again after a server error. */
  async ask(action: string, send: () => Promise<Reply>): Promise<Reply> {
    let reply = await send();
    for (let tries = 1; tries < HONEST_TRIES && reply.status >= 500; tries++) reply = await send();
    this.check.step(`${action}. The app answered ${briefly(reply)}.`);
    return reply;
  }

  /** At a till the customer shows a code that needs a password, which leaves a trade open like any other product. */
  async askToPay(role: Role = 'owner', claimedMinor?: number): Promise<Reply> {
    const { shop } = this.world;
    const claim = claimedMinor === undefined ? '' : `, claiming an amount of ${this.format(claimedMinor)}`;
    const code = shop.takesPaymentCode ? this.newPaymentCode('needs-password') : undefined;
    const reply = await this.ask(`${WHO[role]} asked to pay ${this.label}${claim}`, () =>
      shop.startPayment(this.order, role, claimedMinor, code),
    );
    if (code === undefined) return reply;
    this.#codeAnswered.set(reply, code);
    if (isSuccess(reply)) await this.#awaitCharge();
    return reply;
  }

  /** Sent once, whatever the answer. `behaviour` is that of the payment code, if the app takes one. */
  async askToPayOnce(behaviour: CodeBehaviour): Promise<Reply> {
    const { shop } = this.world;
    const code = shop.takesPaymentCode ? this.newPaymentCode(behaviour) : undefined;
    const reply = await shop.startPayment(this.order, 'owner', undefined, code);
    const how = code === undefined ? '' : `, with a new payment code (${behaviour})`;
    this.check.step(`The customer asked to pay ${this.label}${how}. The app answered ${briefly(reply)}.`);
    return reply;
  }

  /** Every trade that the app opens with it counts as this order's. */
  newPaymentCode(behaviour: CodeBehaviour): string {
    const code = this.world.gateway.wallet.paymentCode(behaviour);
    this.#mark.paymentCodes.push(code);
    return code;
  }

  handoffIn(reply: Reply): Handoff {
    const paymentCode = this.#codeAnswered.get(reply);
    if (paymentCode && (isSuccess(reply) || this.openTradeIds.length > 0)) return { paymentCode };
    const handoff = isSuccess(reply) ? this.world.shop.handoffIn?.(reply) : undefined;
    if (handoff) return handoff;
    const expected = paymentCode
      ? 'the app to take the payment code'
      : 'the app to answer with what the customer needs to reach the cashier';
    throw new CheckFailure({ expected, happened: `it answered ${describeReply(reply)}` });
  }

  async startPayment(): Promise<Handoff> {
    return this.handoffIn(await this.askToPay());
  }

  /** Presents the hand-off as a browser would. Undefined when the cashier turns it away. */
  tryCashier(handoff: Handoff): Trade | undefined {
    const visit = this.#visitCashier(handoff);
    return typeof visit === 'string' ? undefined : visit;
  }

  openCashier(handoff: Handoff): Trade {
    const visit = this.#visitCashier(handoff);
    if (typeof visit !== 'string') return visit;
    throw new CheckFailure({
      expected: 'the cashier to open a trade for what the app handed out',
      happened: visit,
    });
  }

  async reachCashier(): Promise<Trade> {
    return this.openCashier(await this.startPayment());
  }

  adoptTrade(id: string): void {
    // Earlier trades that the app never showed go first, so that the newest stays last.
    for (const known of [...this.tradeIds, id]) this.#tradeIds.add(known);
  }

  /** False when the trade can no longer be paid. The app is told nothing. */
  tryToPay(options?: { discountMinor?: number }): boolean {
    const isPaid = this.world.gateway.pay(this.tradeId, options);
    const discount = options?.discountMinor
      ? `, ${this.format(options.discountMinor)} of it with a voucher`
      : '';
    this.check.step(
      isPaid
        ? `The customer paid ${this.format(this.world.gateway.money(this.tradeId).paidMinor)} for ${this.label}${discount}.`
        : `The customer tried to pay for ${this.label}, but its trade was no longer open.`,
    );
    return isPaid;
  }

  pay(options?: { discountMinor?: number }): void {
    if (this.tryToPay(options)) return;
    throw new CheckFailure({
      expected: 'the trade to stay open for the customer',
      happened: 'the app had closed it',
    });
  }

  notification(
    topic: 'payment' | 'refund' | 'closed' | 'finished' = 'payment',
    tradeId = this.tradeId,
  ): Notification {
    const { shop, gateway } = this.world;
    if (!shop.hasNoNotifications) return gateway.notification(tradeId, topic);
    return {
      description: 'a request to check the payment',
      send: async () => {
        const reply = await shop.refresh(this.order, 'owner');
        return { acknowledged: isSuccess(reply) || isRefusal(reply), answer: briefly(reply) };
      },
    };
  }

  makeUp(notification: MadeUpNotification): Notification {
    if (this.world.shop.hasNoNotifications) {
      throw new Error('This scenario needs notifications, and the app gets none. Take it out of the rubric.');
    }
    return this.world.gateway.makeUp(this.tradeId, notification);
  }

  /** Sends a notification once, whatever the answer. */
  async send(notification: Notification): Promise<boolean> {
    const { acknowledged, answer } = await notification.send();
    this.check.step(`Sent ${notification.description} for ${this.label}. The app answered ${answer}.`);
    return acknowledged;
  }

  /** Sends a notification until it is acknowledged, as the gateway would, and expects that it is. */
  async deliver(notification = this.notification()): Promise<void> {
    let outcome = await notification.send();
    for (let tries = 1; tries < HONEST_TRIES && !outcome.acknowledged; tries++) {
      // An app may hold back its acknowledgement until work that it has queued is done.
      if (tries > 1) await this.world.jobs.run();
      outcome = await notification.send();
    }
    this.check.step(`Sent ${notification.description} for ${this.label}.`);
    this.check.expect(outcome.acknowledged, {
      expected: `the app to acknowledge ${notification.description}`,
      happened: `it answered ${outcome.answer}`,
    });
  }

  refresh(role: Role = 'owner'): Promise<Reply> {
    return this.ask(`${WHO[role]} refreshed ${this.label}`, () => this.world.shop.refresh(this.order, role));
  }

  cancel(role: Role = 'owner'): Promise<Reply> {
    return this.ask(`${WHO[role]} cancelled ${this.label}`, () => this.world.shop.cancel(this.order, role));
  }

  /** `amount` is minor units, or text exactly as it is typed. Sent once: whether staff retry is part of the story. */
  async refund(
    amount: number | string,
    requestId = this.newRequestId(),
    role: Role = 'staff',
  ): Promise<Reply> {
    const { decimals = 2 } = this.world.gateway;
    const typed = typeof amount === 'string' ? amount : (amount / 10 ** decimals).toFixed(decimals);
    const reply = await this.world.shop.refund(this.order, { amount: typed, requestId }, role);
    this.check.step(
      `${WHO[role]} asked to refund "${typed}" of ${this.label}, as request ${requestId}. The app answered ${briefly(reply)}.`,
    );
    return reply;
  }

  /** Shaped like the UUID that a staff page makes. */
  newRequestId(): string {
    const hex = (length: number): string => this.check.random.text(length, '0123456789abcdef');
    return `${hex(8)}-${hex(4)}-4${hex(3)}-a${hex(3)}-${hex(12)}`;
  }

  /** A random part of the amount due, between two percentages. */
  share(minPercent: number, maxPercent: number): number {
    const bound = (percent: number): number => Math.round((this.dueMinor * percent) / 100);
    return this.check.random.integer(bound(minPercent), bound(maxPercent));
  }

  /** An app may send the code from a queue, after it has answered. */
  async #awaitCharge(): Promise<void> {
    const { jobs } = this.world;
    const startedAt = Date.now();
    const nudge = async (): Promise<void> => {
      // Not awaited, as the scenario may be inside a stretch that the run has to wait for.
      if (Date.now() - startedAt > QUEUE_GRACE_MS) jobs.runOutOfTurn().catch(() => {});
    };
    await eventually(() => this.openTradeIds.length > 0 || this.money.paidMinor > 0, Boolean, nudge);
  }

  /** The trade, or why there is none. */
  #visitCashier(handoff: Handoff): Trade | string {
    const { gateway } = this.world;
    let visit = gateway.openCashier(handoff);
    // A till that is still waiting for an earlier code rightly leaves a later one unused.
    const waiting =
      'paymentCode' in handoff && !visit.opened && gateway.trade(this.openTradeIds.at(-1) ?? '');
    if (waiting) visit = { opened: true, trade: waiting };
    if (!visit.opened) {
      this.check.step(`The cashier did not open for ${this.label}: ${visit.reason}`);
      return visit.reason;
    }
    this.adoptTrade(visit.trade.id);
    this.check.step(
      `The customer reached the cashier: trade ${visit.trade.id}, for ${this.format(visit.trade.amountMinor)}.`,
    );
    return visit.trade;
  }
}

const GOODS = ['Spring blend', 'Gift box', 'House selection', 'Mountain reserve', 'Sampler'];

export const WHO: Readonly<Record<Role, string>> = {
  owner: 'The customer',
  stranger: 'Another customer',
  staff: 'Staff',
  anonymous: 'Someone who is not logged in',
};

/** What a success holds is judged elsewhere, and would only bury the story. */
function briefly(reply: Reply): string {
  return isSuccess(reply) ? `HTTP ${reply.status}` : describeReply(reply);
}
