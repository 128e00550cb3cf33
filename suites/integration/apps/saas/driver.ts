// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { AppClient } from 'paygym';
import { jsonIn, type Reply } from 'paygym';
import { z } from 'zod';
import { attributeInHtml, attributeOnPage, buttonOrLink } from '../../driver-pages.js';
import { expectJson, expectSuccess } from '../../driver-requests.js';
import type {
  Account,
  AccountClaim,
  AccountRecord,
  AgreementGateway,
  Caller,
  Day,
  SigningHandoff,
  SubscriptionApp,
} from '../../drivers/agreements.js';
import type { AppDatabase } from '../../world/database.js';
import type { HostApp } from '../../world/world.js';
import { readRecord } from './records.js';
import { logInEveryone, PAID_ATTRIBUTE, TeamsDriver, teamPages } from './teams-driver.js';

const STATUS_ATTRIBUTE = 'data-agreement-status';

const handoffSchema = z.union([z.object({ url: z.string() }), z.object({ form: z.string() })]);
const billingSchema = z.object({
  agreement: z.object({ status: z.string() }).nullish().catch(undefined),
  entitlement: z.object({ paidThrough: z.string().nullable() }),
});

export class NightbellDriver extends TeamsDriver implements SubscriptionApp {
  readonly noticeDays = 3;
  readonly pages: SubscriptionApp['pages'];
  constructor(client: AppClient, database: AppDatabase, cookies: ReadonlyMap<string, string>) {
    super(client, database, cookies);
    this.pages = {
      ...teamPages(client),
      signButton: (page) => buttonOrLink(page, 'Pay automatically with Alipay'),
      claimOn: async (page) => ({
        status: await attributeOnPage(page, STATUS_ATTRIBUTE),
        paidThrough: (await attributeOnPage(page, PAID_ATTRIBUTE)) || undefined,
      }),
    };
  }

  lastDayOfPeriod(firstDay: Day): Day {
    const [year = 0, month = 0, date = 0] = firstDay.split('-').map(Number);
    const last = date > 28 ? Date.UTC(year, month + 1, 0) : Date.UTC(year, month, date - 1);
    return new Date(last).toISOString().slice(0, 10);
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

  startSigning({ id }: Account, caller: Caller, body?: unknown): Promise<Reply> {
    return this.request(caller, 'POST', `/api/teams/${id}/agreement`, body);
  }

  handoffIn(reply: Reply): SigningHandoff | undefined {
    return handoffSchema.safeParse(jsonIn(reply)).data;
  }

  endAgreement({ id }: Account, caller: Caller): Promise<Reply> {
    return this.request(caller, 'DELETE', `/api/teams/${id}/agreement`);
  }

  record({ id }: Account): Promise<AccountRecord> {
    return readRecord(this.database, id);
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
}

export const nightbell: HostApp<NightbellDriver, AgreementGateway> = {
  entry: 'src/main.ts',
  async connect(client, database) {
    return new NightbellDriver(client, database, await logInEveryone(client));
  },
};
