// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isDeepStrictEqual } from 'node:util';
import { describeReply, isRefusal, isSuccess, type Reply } from 'paygym';
import type { DepositRecord, HoldGateway, HoldShop } from '../../drivers/holds.js';
import type { Role } from '../../drivers/shop.js';
import { eventually } from '../../world/waiting.js';
import type { World } from '../../world/world.js';
import type { ScenarioCheck } from '../scenario.js';
import { type Purchase, WHO } from './purchase.js';
import { dispatch, fulfilledOrder } from './stories.js';

export type HoldWorld = World<HoldShop, HoldGateway>;
export type HoldCheck = ScenarioCheck<HoldShop, HoldGateway>;

export interface Outcome {
  capturedMinor: number;
  /** True when the rest is released and the order is over. Otherwise the rest must still be frozen. */
  isSettled: boolean;
  invoicedMinor?: number;
  /** The gateway has released the rest by itself, so it is not frozen even while the order goes on. */
  hasRunOut?: boolean;
}

/** A frozen deposit, and what staff can do with it. */
export class Deposit {
  readonly purchase: Purchase;
  readonly world: HoldWorld;

  static async frozen(check: HoldCheck, world?: HoldWorld): Promise<Deposit> {
    const own = world ?? (await check.world());
    const lines = [{ unitMinor: check.random.integer(150_000, 300_000), quantity: 1 }];
    return new Deposit(await fulfilledOrder(check, { lines, world: own }), own);
  }

  static async withGoodsOut(check: HoldCheck): Promise<Deposit> {
    const deposit = await Deposit.frozen(check);
    await check.given('the goods can be handed over', () => dispatch(deposit.purchase));
    return deposit;
  }

  private constructor(purchase: Purchase, world: HoldWorld) {
    this.purchase = purchase;
    this.world = world;
  }

  get capturedMinor(): number {
    return this.world.gateway.capturedMinor(this.purchase.tradeId);
  }

  async takeBack(billMinor: number): Promise<void> {
    const { check, order } = this.purchase;
    await check.given('the goods can be taken back', () => this.world.shop.takeBack(order, billMinor));
    check.step(`The goods came back, with a bill of ${this.purchase.format(billMinor)}.`);
  }

  /** `amount` is minor units, or text as it is typed. Sent once: whether staff retry is part of the story. */
  async deduct(
    amount: number | string,
    requestId = this.purchase.newRequestId(),
    role: Role = 'staff',
  ): Promise<Reply> {
    const typed = typeof amount === 'string' ? amount : (amount / 100).toFixed(2);
    const reply = await this.world.shop.deduct(this.purchase.order, { amount: typed, requestId }, role);
    return this.#told(`${WHO[role]} asked to deduct "${typed}", as request ${requestId}`, reply);
  }

  /** Staff try again after a server error. */
  async deductHonestly(amountMinor: number, requestId = this.purchase.newRequestId()): Promise<void> {
    const reply = await this.deduct(amountMinor, requestId);
    if (reply.status >= 500) await this.deduct(amountMinor, requestId);
  }

  async settle(role: Role = 'staff'): Promise<Reply> {
    return this.#told(
      `${WHO[role]} asked to settle the deposit`,
      await this.world.shop.settle(this.purchase.order, role),
    );
  }

  async settleHonestly(): Promise<void> {
    if ((await this.settle()).status >= 500) await this.settle();
  }

  expectRefused(what: string, reply: Reply): void {
    this.purchase.check.expect(isRefusal(reply), {
      expected: `${what} to be refused, with a 4xx status`,
      happened: `the app answered ${describeReply(reply)}`,
    });
  }

  /** The gateway's ledger and the app's books both come to this, and are still there before the app is stopped. */
  async expectOutcome({ capturedMinor, isSettled, invoicedMinor = 0, hasRunOut }: Outcome): Promise<void> {
    const { purchase, world } = this;
    const returnedMinor = isSettled || hasRunOut ? purchase.dueMinor - capturedMinor : 0;
    const wanted: DepositRecord = { isSettled, keptMinor: capturedMinor, returnedMinor, invoicedMinor };
    const look = async () => ({
      books: await world.shop.deposit(purchase.order),
      captured: this.capturedMinor,
      released: purchase.money.refundedMinor,
    });
    type Seen = Awaited<ReturnType<typeof look>>;
    const isRight = ({ books, captured, released }: Seen): boolean =>
      isDeepStrictEqual(books, wanted) && captured === capturedMinor && released === returnedMinor;
    // Money that has moved, or been booked, does not come back by waiting.
    const isBeyondRepair = ({ books, captured, released }: Seen): boolean =>
      Math.max(captured, books.keptMinor) > capturedMinor ||
      Math.max(released, books.returnedMinor) > returnedMinor;
    const assert = async (): Promise<void> => {
      const seen = await eventually(
        look,
        (now) => isRight(now) || isBeyondRepair(now),
        () => world.jobs.run(),
      );
      const { captured, released } = seen;
      purchase.check.expect(isRight(seen), {
        expected: `the gateway and the books to have the deposit ${this.#describe(wanted)}`,
        happened: `the books have it ${this.#describe(seen.books)}; ${purchase.format(captured)} was really captured and ${purchase.format(released)} released`,
        loss:
          captured < capturedMinor
            ? purchase.loss('goods given without payment', capturedMinor - captured)
            : purchase.loss('payments without goods', captured - capturedMinor),
      });
    };
    await assert();
    purchase.closeWith(assert);
  }

  /** Right now all of it is still frozen, and the books say so. */
  async expectUntouched(): Promise<void> {
    const { purchase } = this;
    const wanted: DepositRecord = { isSettled: false, keptMinor: 0, returnedMinor: 0, invoicedMinor: 0 };
    const books = await this.world.shop.deposit(purchase.order);
    const releasedMinor = purchase.money.refundedMinor;
    purchase.check.expect(isDeepStrictEqual(books, wanted) && releasedMinor === 0, {
      expected: `the gateway and the books to have the deposit ${this.#describe(wanted)}`,
      happened: `the books have it ${this.#describe(books)}; ${purchase.format(releasedMinor)} was really released`,
    });
  }

  /** The books are read first, so this has no race. */
  async expectNothingKeptAhead(): Promise<void> {
    const { check, order } = this.purchase;
    const books = await this.world.shop.deposit(order);
    check.expect(books.keptMinor <= this.capturedMinor, {
      expected: 'the books not to show a capture before it has really been made',
      happened: `they have the deposit ${this.#describe(books)}, and ${this.purchase.format(this.capturedMinor)} was captured`,
    });
  }

  /** Refused captures count too: the gateway's own limit is no safeguard of the app's. */
  expectAskedAtMost(limitMinor: number): void {
    const { purchase } = this;
    const asked = [...this.world.gateway.capturesAsked(purchase.tradeId).values()];
    purchase.check.expect(asked.reduce((sum, amount) => sum + amount, 0) <= limitMinor, {
      expected: `the app to ask for captures of at most ${purchase.format(limitMinor)} in all`,
      happened: `under different numbers it asked for ${asked.map((amount) => purchase.format(amount)).join(', ') || 'none'}`,
    });
  }

  #describe({ isSettled, keptMinor, returnedMinor, invoicedMinor }: DepositRecord): string {
    const [kept, returned, invoiced] = [keptMinor, returnedMinor, invoicedMinor].map((amount) =>
      this.purchase.format(amount),
    );
    return `${isSettled ? 'settled' : 'open'}, with ${kept} kept, ${returned} returned and ${invoiced} invoiced`;
  }

  #told(action: string, reply: Reply): Reply {
    const answer = isSuccess(reply) ? `HTTP ${reply.status}` : describeReply(reply);
    this.purchase.check.step(`${action}. The app answered ${answer}.`);
    return reply;
  }
}
