// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What Nightbell does whoever takes its money.

import type { AppClient, Reply } from 'paygym';
import { z } from 'zod';
import { logInBrowser } from '../../driver-pages.js';
import { expectJson, expectSuccess, logInForCookies } from '../../driver-requests.js';
import type { Account, AccountSpec, Caller, SubscriptionApp } from '../../drivers/agreements.js';
import { breakWrites, sqlText } from '../../storage-fault.js';
import type { AppDatabase } from '../../world/database.js';

const PASSWORD = 'night-owl-42';
const EMAILS = {
  owner: 'lin@harbour.example',
  colleague: 'omar@harbour.example',
  stranger: 'mei@harbour.example',
  staff: 'staff@nightbell.example',
};
export const PAID_ATTRIBUTE = 'data-paid-through';

type Person = keyof typeof EMAILS;

export class TeamsDriver {
  protected readonly database: AppDatabase;
  readonly #client: AppClient;
  readonly #cookies: ReadonlyMap<string, string>;

  constructor(client: AppClient, database: AppDatabase, cookies: ReadonlyMap<string, string>) {
    this.database = database;
    this.#client = client;
    this.#cookies = cookies;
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

  changeSeats({ id }: Pick<Account, 'id'>, seats: number, caller: Caller = 'owner'): Promise<Reply> {
    return this.request(caller, 'PUT', `/api/teams/${id}/subscription`, { plan: 'fleet', seats });
  }

  cancelPlan({ id }: Account, caller: Caller = 'owner'): Promise<Reply> {
    return this.request(caller, 'DELETE', `/api/teams/${id}/subscription`);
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

  refresh({ id }: Account, caller: Caller): Promise<Reply> {
    return this.request(caller, 'POST', `/api/teams/${id}/billing/refresh`);
  }

  breakPeriods({ id }: Account): Promise<() => Promise<void>> {
    const when = `NEW.team_id = (SELECT id FROM teams WHERE slug = ${sqlText(id)})`;
    return breakWrites(this.database, { write: 'INSERT ON paid_periods', when });
  }
}

function logIn(client: AppClient, person: Person): Promise<string> {
  return logInForCookies(client, '/api/login', { email: EMAILS[person], password: PASSWORD });
}

export async function logInEveryone(client: AppClient): Promise<Map<string, string>> {
  const cookies = new Map<string, string>();
  for (const person of Object.keys(EMAILS) as Person[]) cookies.set(person, await logIn(client, person));
  return cookies;
}

export function teamPages(
  client: AppClient,
): Pick<SubscriptionApp['pages'], 'logIn' | 'pricingUrl' | 'billingUrl'> {
  return {
    logIn: async (profile) => logInBrowser(profile, client.origin, await logIn(client, 'owner')),
    pricingUrl: ({ id }) => `${client.origin}/teams/${id}/pricing`,
    billingUrl: ({ id }) => `${client.origin}/teams/${id}/billing`,
  };
}
