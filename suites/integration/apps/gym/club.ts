// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import type { AppClient, Reply } from 'paygym';
import { z } from 'zod';
import { expectJson, expectSuccess } from '../../driver-requests.js';
import { DAY_MS } from './records.js';

const PIN = '246810';
export const DESK_PHONE = '13800000000';
export const SEEDED_MEMBER_PHONE = '13800000001';

const created = z.object({ id: z.number() });

export interface Member {
  id: number;
  phone: string;
  cookies: string;
}

export function rpc(
  client: AppClient,
  name: string,
  cookies: string | undefined,
  json: object = {},
): Promise<Reply> {
  return client.request('POST', `/rpc/${name}`, { json, cookies });
}

/** Starts a new session, and returns its cookies. */
export async function signIn(client: AppClient, phone: string): Promise<string> {
  return expectSuccess('signing in', await rpc(client, 'member.signIn', undefined, { phone, pin: PIN }))
    .cookies;
}

/** What the gym does apart from payments, all of which the starter already has. */
export class Club {
  readonly #client: AppClient;
  readonly #deskCookies: string;
  #nextPhone = 15_700_000_000;

  constructor(client: AppClient, deskCookies: string) {
    this.#client = client;
    this.#deskCookies = deskCookies;
  }

  async join(referrer?: Member): Promise<Member> {
    const phone = String(this.#nextPhone++);
    const details = { phone, pin: PIN, name: 'Tang Mei', referrerPhone: referrer?.phone };
    const reply = await rpc(this.#client, 'member.join', undefined, details);
    return { id: expectJson('joining', reply, 'the member', created).id, phone, cookies: reply.cookies };
  }

  async addPlan(plan: {
    name: string;
    days: number;
    priceYuan: number;
    joiningYuan: number;
  }): Promise<number> {
    return expectJson('adding a plan', await this.#atDesk('desk.addPlan', plan), 'the plan', created).id;
  }

  async giveDays(member: Member, days: number): Promise<void> {
    expectSuccess('giving days', await this.#atDesk('desk.giveDays', { memberId: member.id, days }));
  }

  /** Puts a class on the timetable, books the member into it, and returns its id. */
  async bookClass(member: Member, daysAhead: number): Promise<number> {
    const details = { title: 'Spin', trainerId: 1, startsAt: Date.now() + daysAhead * DAY_MS, places: 5 };
    const { id } = expectJson('adding a class', await this.#atDesk('desk.addClass', details), 'it', created);
    expectSuccess('booking a class', await rpc(this.#client, 'class.book', member.cookies, { classId: id }));
    return id;
  }

  checkIn(member: Member): Promise<Reply> {
    return this.#atDesk('door.checkIn', { memberId: member.id });
  }

  #atDesk(name: string, params: object): Promise<Reply> {
    return rpc(this.#client, name, this.#deskCookies, params);
  }
}
