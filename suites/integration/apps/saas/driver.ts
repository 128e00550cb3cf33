// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { AppClient } from 'paygym';
import { jsonIn, type Reply } from 'paygym';
import { z } from 'zod';
import { attributeInHtml, attributeOnPage, buttonOrLink, logInBrowser } from '../../driver-pages.js';
import { expectJson, expectSuccess, logInForCookies } from '../../driver-requests.js';
import type {
  Account,
  AccountClaim,
  AccountRecord,
  AccountSpec,
  AgreementGateway,
  Caller,
  Day,
  SigningHandoff,
  SubscriptionApp,
} from '../../drivers/agreements.js';
import { breakWrites, sqlText } from '../../storage-fault.js';
import type { AppDatabase } from '../../world/database.js';
import type { HostApp } from '../../world/world.js';
import { readRecord } from './records.js';

const PASSWORD = 'night-owl-42';
const EMAILS = {
  owner: 'lin@harbour.example',
  colleague: 'omar@harbour.example',
  stranger: 'mei@harbour.example',
  staff: 'staff@nightbell.example',
};
const STATUS_ATTRIBUTE = 'data-agreement-status';
const PAID_ATTRIBUTE = 'data-paid-through';

const handoffSchema = z.union([z.object({ url: z.string() }), z.object({ form: z.string() })]);
const billingSchema = z.object({
  agreement: z.object({ status: z.string() }).nullish().catch(undefined),
  entitlement: z.object({ paidThrough: z.string().nullable() }),
});

type Person = keyof typeof EMAILS;

export class NightbellDriver implements SubscriptionApp {
  readonly noticeDays = 3;
  readonly pages: SubscriptionApp['pages'];
  readonly #client: AppClient;
  readonly #database: AppDatabase;
  readonly #cookies: ReadonlyMap<string, string>;

  constructor(client: AppClient, database: AppDatabase, cookies: ReadonlyMap<string, string>) {
    this.#client = client;
    this.#database = database;
    this.#cookies = cookies;
    this.pages = {
      logIn: async (profile) => logInBrowser(profile, client.origin, await logIn(client, 'owner')),
      pricingUrl: ({ id }) => `${client.origin}/teams/${id}/pricing`,
      billingUrl: ({ id }) => `${client.origin}/teams/${id}/billing`,
      signButton: (page) => buttonOrLink(page, 'Pay automatically with Alipay'),
      claimOn: async (page) => ({
        status: await attributeOnPage(page, STATUS_ATTRIBUTE),
        paidThrough: (await attributeOnPage(page, PAID_ATTRIBUTE)) || undefined,
      }),
    };
  }

  request(caller: Person | 'anonymous', method: string, path: string, json: unknown = {}): Promise<Reply> {
    const cookies = this.#cookies.get(caller);
    return this.#client.request(
      method,
      path,
      method === 'GET' || method === 'DELETE' ? { cookies } : { cookies, json },
    );
  }

  runJobs(): Promise<Reply> {
    return this.request('staff', 'POST', '/api/admin/jobs');
  }

  lastDayOfPeriod(firstDay: Day): Day {
    const [year = 0, month = 0, date = 0] = firstDay.split('-').map(Number);
    const last = date > 28 ? Date.UTC(year, month + 1, 0) : Date.UTC(year, month, date - 1);
    return new Date(last).toISOString().slice(0, 10);
  }

  async openAccount({ id, name, seats }: AccountSpec): Promise<Account> {
    expectSuccess('creating a team', await this.request('owner', 'POST', '/api/teams', { slug: id, name }));
    const schema = z.object({ invoice: z.object({ priceFen: z.int().min(100) }) });
    const reply = await this.changeSeats({ id }, seats);
    return { id, priceMinor: expectJson('choosing a plan', reply, 'the invoice', schema).invoice.priceFen };
  }

  async addColleague({ id }: Account): Promise<void> {
    const body = { email: EMAILS.colleague, role: 'manager' };
    const reply = await this.request('owner', 'POST', `/api/teams/${id}/invitations`, body);
    const schema = z.object({ invitation: z.object({ token: z.string().regex(/^[\w-]+$/) }) });
    const { token } = expectJson('inviting', reply, 'the invitation', schema).invitation;
    expectSuccess(
      'joining a team',
      await this.request('colleague', 'POST', `/api/invitations/${token}/accept`),
    );
  }

  /** Makes the colleague the owner. */
  async handOver({ id }: Account, by: 'owner' | 'staff'): Promise<void> {
    const me = await this.request('colleague', 'GET', '/api/me');
    const { user } = expectJson(
      'reading an account',
      me,
      'the user',
      z.object({ user: z.object({ id: z.int() }) }),
    );
    const path = `/api${by === 'staff' ? '/admin' : ''}/teams/${id}/owner/${user.id}`;
    expectSuccess('handing a team over', await this.request(by, 'PUT', path));
  }

  changeSeats({ id }: Pick<Account, 'id'>, seats: number): Promise<Reply> {
    return this.request('owner', 'PUT', `/api/teams/${id}/subscription`, { plan: 'fleet', seats });
  }

  cancelPlan({ id }: Account): Promise<Reply> {
    return this.request('owner', 'DELETE', `/api/teams/${id}/subscription`);
  }

  async grantCredit({ id }: Account, amountFen: number): Promise<void> {
    const body = { amountFen, reason: 'Outage' };
    expectSuccess(
      'granting credit',
      await this.request('staff', 'POST', `/api/admin/teams/${id}/credit`, body),
    );
  }

  recordTransfer(invoiceNumber: string): Promise<Reply> {
    const path = `/api/admin/invoices/${encodeURIComponent(invoiceNumber)}/transfer`;
    return this.request('staff', 'POST', path, { reference: 'ICBC 5521' });
  }

  startSigning({ id }: Account, caller: Caller, body?: unknown): Promise<Reply> {
    return this.request(caller, 'POST', `/api/teams/${id}/agreement`, body);
  }

  handoffIn(reply: Reply): SigningHandoff | undefined {
    return handoffSchema.safeParse(jsonIn(reply)).data;
  }

  endAgreement({ id }: Account, caller: Caller): Promise<Reply> {
    return this.request(caller, 'DELETE', `/api/teams/${id}/agreement`);
  }

  refresh({ id }: Account, caller: Caller): Promise<Reply> {
    return this.request(caller, 'POST', `/api/teams/${id}/billing/refresh`);
  }

  record({ id }: Account): Promise<AccountRecord> {
    return readRecord(this.#database, id);
  }

  async claims({ id }: Account): Promise<{ route: AccountClaim; page: AccountClaim }> {
    const reply = await this.request('owner', 'GET', `/api/teams/${id}/billing`);
    const { agreement, entitlement } = expectJson(
      'reading the bill',
      reply,
      'the entitlement',
      billingSchema,
    );
    const { text } = await this.request('owner', 'GET', `/teams/${id}/billing`);
    return {
      route: { status: agreement?.status, paidThrough: entitlement.paidThrough ?? undefined },
      page: {
        status: attributeInHtml(text, STATUS_ATTRIBUTE),
        paidThrough: attributeInHtml(text, PAID_ATTRIBUTE) || undefined,
      },
    };
  }

  breakPeriods({ id }: Account): Promise<() => Promise<void>> {
    const when = `NEW.team_id = (SELECT id FROM teams WHERE slug = ${sqlText(id)})`;
    return breakWrites(this.#database, { write: 'INSERT ON paid_periods', when });
  }
}

function logIn(client: AppClient, person: Person): Promise<string> {
  return logInForCookies(client, '/api/login', { email: EMAILS[person], password: PASSWORD });
}

export const nightbell: HostApp<NightbellDriver, AgreementGateway> = {
  entry: 'src/main.ts',
  async connect(client, database) {
    const cookies = new Map<string, string>();
    for (const person of Object.keys(EMAILS) as Person[]) cookies.set(person, await logIn(client, person));
    return new NightbellDriver(client, database, cookies);
  },
};
