// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import { type AppClient, jsonIn, type Reply } from 'paygym';
import { z } from 'zod';
import { attributeInHtml, attributeOnPage, buttonOrLink } from '../../driver-pages.js';
import { expectJson } from '../../driver-requests.js';
import type { Account, Caller } from '../../drivers/agreements.js';
import type {
  BilledApp,
  BillingClaim,
  BillingRecord,
  Standing,
  SubscriptionGateway,
} from '../../drivers/subscriptions.js';
import type { AppDatabase } from '../../world/database.js';
import type { HostApp } from '../../world/world.js';
import { logInEveryone, PAID_ATTRIBUTE, TeamsDriver, teamPages } from '../saas/teams-driver.js';
import { readPaidPlan, readRecord } from './records.js';

const STATUS_ATTRIBUTE = 'data-stripe-status';
const SEAT_FEN = { crew: 1990, fleet: 4995 };
const DISCOUNT = { seatsAtFullPrice: 10, percentOff: 15 };

export type Plan = keyof typeof SEAT_FEN;

const billingSchema = z.object({
  stripe: z.object({ status: z.string(), renewsOn: z.string().nullish() }).nullish().catch(undefined),
  entitlement: z.object({ seats: z.number(), paidThrough: z.string().nullable() }),
  creditFen: z.number(),
});

export class CardBillingDriver extends TeamsDriver implements BilledApp {
  readonly pages: BilledApp['pages'];

  constructor(client: AppClient, database: AppDatabase, cookies: ReadonlyMap<string, string>) {
    super(client, database, cookies);
    this.pages = {
      ...teamPages(client),
      payButton: (page) => buttonOrLink(page, 'Pay by card'),
      claimOn: async (page) => ({
        status: await attributeOnPage(page, STATUS_ATTRIBUTE),
        paidThrough: (await attributeOnPage(page, PAID_ATTRIBUTE)) || undefined,
      }),
    };
  }

  priceOf(seats: number, plan: Plan = 'fleet'): number {
    const cheaperSeats = Math.max(seats - DISCOUNT.seatsAtFullPrice, 0);
    return seats * SEAT_FEN[plan] - Math.ceil((cheaperSeats * SEAT_FEN[plan] * DISCOUNT.percentOff) / 100);
  }

  choose({ id }: Account, plan: Plan, seats: number): Promise<Reply> {
    return this.request('owner', 'PUT', `/api/teams/${id}/subscription`, { plan, seats });
  }

  /** That of the newest paid period. */
  paidPlan({ id }: Account): Promise<string | undefined> {
    return readPaidPlan(this.database, id);
  }

  async commonValues({ id, priceMinor }: Account, seats: number): Promise<string[]> {
    const { teamId } = await readRecord(this.database, id);
    return [teamId, id, 'fleet', seats, priceMinor, 'nightbell', 'Nightbell'].map(String);
  }

  startCheckout({ id }: Account, caller: Caller, body?: unknown): Promise<Reply> {
    return this.request(caller, 'POST', `/api/teams/${id}/checkout`, body);
  }

  urlIn(reply: Reply): string | undefined {
    return z.object({ url: z.string() }).safeParse(jsonIn(reply)).data?.url;
  }

  /** Only the path is used, so that the request goes to the app whatever host it named. */
  visit(url: string): Promise<Reply> {
    const { pathname = '/', search = '' } = URL.parse(url) ?? {};
    return this.request('owner', 'GET', pathname.replace(/^\/+/, '/') + search);
  }

  /** Of the newest invoice. */
  async recordNewestTransfer({ id }: Account): Promise<Reply> {
    const reply = await this.request('owner', 'GET', `/api/teams/${id}/billing`);
    const schema = z.object({ invoices: z.array(z.object({ number: z.string() })) });
    return this.recordTransfer(
      expectJson('reading the bill', reply, 'the invoices', schema).invoices[0]?.number ?? '',
    );
  }

  record({ id }: Account): Promise<BillingRecord> {
    return readRecord(this.database, id);
  }

  async claim({ id }: Account): Promise<BillingClaim & { creditMinor: number }> {
    const reply = await this.request('owner', 'GET', `/api/teams/${id}/billing`);
    const { stripe, entitlement, creditFen } = expectJson(
      'reading the bill',
      reply,
      'the entitlement',
      billingSchema,
    );
    return {
      status: stripe?.status,
      renewsOn: stripe?.renewsOn ?? undefined,
      paidThrough: entitlement.paidThrough ?? undefined,
      seats: entitlement.seats,
      creditMinor: creditFen,
    };
  }

  async standingOnPage({ id }: Account): Promise<Standing> {
    const { text } = await this.request('owner', 'GET', `/teams/${id}/billing`);
    return {
      status: attributeInHtml(text, STATUS_ATTRIBUTE),
      paidThrough: attributeInHtml(text, PAID_ATTRIBUTE) || undefined,
    };
  }
}

export const nightbellOnStripe: HostApp<CardBillingDriver, SubscriptionGateway> = {
  entry: 'src/main.ts',
  connect: async (client, database) => new CardBillingDriver(client, database, await logInEveryone(client)),
};
