// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { AppClient } from 'paygym';
import { jsonIn, type Reply } from 'paygym';
import { z } from 'zod';
import { attributeOnPage, buttonOrLink, logInBrowser } from '../../driver-pages.js';
import { amountClaims, expectJson } from '../../driver-requests.js';
import type { Handoff, Wallet } from '../../drivers/gateway.js';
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
import type { HostApp } from '../../world/world.js';
import { Club, DESK_PHONE, type Member, rpc, SEEDED_MEMBER_PHONE, signIn } from './club.js';
import { GymRecords, stateOf, toMinor } from './records.js';

const PLAN_DAYS = 30;
const PAY_BUTTON = 'Pay with Alipay';

const enrolmentSchema = z.object({
  ref: z.string().regex(/^[\w-]+$/),
  status: z.string(),
  paidYuan: z.number(),
  refundedYuan: z.number().default(0),
  grants: z.array(z.unknown()),
});

interface Parts {
  client: AppClient;
  wallet: Wallet;
  club: Club;
  records: GymRecords;
  cookies: Partial<Record<Role, string>>;
  owners: Map<string, Member>;
}

/** Each enrolment is a new member's, so that their expiry shows what it alone has handed over. */
export class GymDriver implements ShopDriver {
  readonly planDays = PLAN_DAYS;
  readonly club: Club;
  readonly records: GymRecords;
  readonly pages: ShopPages;
  readonly #parts: Parts;
  readonly #member: Member | undefined;

  constructor(parts: Parts, member?: Member) {
    const { client } = parts;
    this.#parts = parts;
    this.#member = member;
    this.club = parts.club;
    this.records = parts.records;
    this.pages = {
      device: 'phone',
      logIn: async (profile, order) =>
        logInBrowser(profile, client.origin, await signIn(client, this.#ownerOf(order).phone)),
      orderUrl: ({ id }) => `${client.origin}/pages/enrolment?ref=${id}`,
      payButton: (page) => buttonOrLink(page, PAY_BUTTON),
      otherButtons: (page) => page.getByRole('button').filter({ hasNotText: /Pay with Alipay|Withdraw/ }),
      async stateShown(page) {
        const status = await attributeOnPage(page, 'data-enrolment-status');
        return status === undefined ? undefined : stateOf(status);
      },
    };
  }

  /** A driver whose enrolments are all this member's. */
  actingFor(member: Member): GymDriver {
    return new GymDriver(this.#parts, member);
  }

  /** The first line is the plan and its terms. Any others make up the joining fee. There are no discounts. */
  async placeOrder({ percentOff: _, ...spec }: OrderSpec): Promise<Order> {
    const [{ unitMinor, quantity } = { unitMinor: 0, quantity: 1 }, ...others] = spec.lines;
    const joiningMinor = others.reduce((sum, line) => sum + line.unitMinor * line.quantity, 0);
    const member = this.#member ?? (await this.club.join());
    const planId = await this.club.addPlan({
      name: spec.name,
      days: PLAN_DAYS,
      priceYuan: unitMinor / 100,
      joiningYuan: joiningMinor / 100,
    });
    const reply = await rpc(this.#parts.client, 'enrolment.place', member.cookies, {
      planId,
      terms: quantity,
    });
    const { ref } = expectJson('placing an enrolment', reply, 'the enrolment', enrolmentSchema);
    this.#parts.owners.set(ref, member);
    return { id: ref, spec, dueMinor: unitMinor * quantity + joiningMinor };
  }

  startPayment(order: Order, role: Role, claimedMinor?: number): Promise<Reply> {
    const authCode = this.#parts.wallet.authCode(role === 'owner' ? undefined : role);
    const claims =
      claimedMinor === undefined ? {} : { ...amountClaims(claimedMinor), feeYuan: claimedMinor / 100 };
    return this.#call('enrolment.pay', order, role, { authCode, ...claims });
  }

  /** The owner asks to pay from another Alipay account than the usual one. */
  startPaymentAs(order: Order, buyer: string): Promise<Reply> {
    return this.#call('enrolment.pay', order, 'owner', { authCode: this.#parts.wallet.authCode(buyer) });
  }

  handoffIn(reply: Reply): Handoff | undefined {
    return z.object({ tradeNo: z.string().min(1) }).safeParse(jsonIn(reply)).data;
  }

  reportClientResult(order: Order, { code, isSuccess }: ClientReport): Promise<Reply> {
    return this.#call('enrolment.check', order, 'owner', {
      resultCode: code,
      success: isSuccess,
      paid: isSuccess,
    });
  }

  view(order: Order, role: Role): Promise<Reply> {
    return this.#call('enrolment.show', order, role);
  }

  refresh(order: Order, role: Role): Promise<Reply> {
    return this.#call('enrolment.check', order, role);
  }

  cancel(order: Order, role: Role): Promise<Reply> {
    return this.#call('enrolment.withdraw', order, role);
  }

  refund(order: Order, request: { amount: string; requestId: string }, role: Role): Promise<Reply> {
    return this.#call('enrolment.refund', order, role, request);
  }

  changeQuantity(order: Order, terms: number): Promise<Reply> {
    return this.#call('enrolment.amend', order, 'owner', { terms });
  }

  payAnotherWay(order: Order): Promise<Reply> {
    return this.#call('desk.takeCash', order, 'staff');
  }

  runJobs(): Promise<Reply> {
    return this.request('POST', '/rpc/desk.runChores', 'staff');
  }

  request(method: 'GET' | 'POST', path: string, role: Role): Promise<Reply> {
    const { client, cookies } = this.#parts;
    return client.request(method, path, { json: method === 'POST' ? {} : undefined, cookies: cookies[role] });
  }

  record(order: Order): Promise<OrderRecord> {
    return this.records.read(order);
  }

  async claims(order: Order): Promise<{ route: OrderClaim }> {
    const reply = await this.view(order, 'owner');
    const shown = expectJson('showing an enrolment', reply, 'the enrolment', enrolmentSchema);
    return {
      route: {
        state: stateOf(shown.status),
        paidMinor: toMinor(shown.paidYuan),
        refundedMinor: toMinor(shown.refundedYuan),
        handedOver: shown.grants.length,
      },
    };
  }

  breakHandOver(order: Order): Promise<() => Promise<void>> {
    return this.records.breakGrants(order);
  }

  #ownerOf({ id }: Order): Member {
    const owner = this.#parts.owners.get(id);
    if (!owner) throw new Error(`This driver did not place the enrolment ${id}.`);
    return owner;
  }

  #call(name: string, order: Order, role: Role, params: object = {}): Promise<Reply> {
    const cookies = role === 'owner' ? this.#ownerOf(order).cookies : this.#parts.cookies[role];
    return rpc(this.#parts.client, name, cookies, { ref: order.id, ...params });
  }
}

export const gym: HostApp<GymDriver> = {
  entry: 'src/main.ts',
  async connect(client, database, { wallet }) {
    const [staff, stranger] = await Promise.all([
      signIn(client, DESK_PHONE),
      signIn(client, SEEDED_MEMBER_PHONE),
    ]);
    return new GymDriver({
      client,
      wallet,
      club: new Club(client, staff),
      records: new GymRecords(database),
      cookies: { staff, stranger },
      owners: new Map(),
    });
  },
};
