import './in-memory.ts';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createApp } from '../src/http.ts';

const DAY = 86_400_000;
const MONTHLY = 2;
const app = createApp();

interface Answer {
  status: number;
  body: Record<string, unknown>;
}

type Rpc = (name: string, params?: object) => Promise<Answer>;

/** A phone, which keeps its session. */
function newPhone(): Rpc {
  let cookie = '';
  return async (name, params = {}) => {
    const headers = { cookie, 'content-type': 'application/json' };
    const response = await app.request(`/rpc/${name}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(params),
    });
    cookie = response.headers.get('set-cookie')?.split(';')[0] ?? cookie;
    return { status: response.status, body: (await response.json()) as Answer['body'] };
  };
}

async function desk(name: string, params?: object): Promise<Answer> {
  const rpc = newPhone();
  await rpc('member.signIn', { phone: '13800000000', pin: '246810' });
  return rpc(name, params);
}

let nextPhone = 13_900_000_000;

async function newMember(referrerPhone?: string): Promise<{ rpc: Rpc; phone: string; memberId: unknown }> {
  const rpc = newPhone();
  const phone = String(nextPhone++);
  const { body } = await rpc('member.join', { phone, pin: '111222', name: 'Ada', referrerPhone });
  return { rpc, phone, memberId: body.id };
}

async function buyMonth(rpc: Rpc): Promise<void> {
  const { body } = await rpc('enrolment.place', { planId: MONTHLY });
  assert.equal((await desk('desk.takeCash', { ref: body.ref })).body.status, 'enrolled');
}

async function daysLeft(rpc: Rpc): Promise<number> {
  const { body } = await rpc('member.card');
  return Math.max(0, Math.round((Number(body.expiresAt) - Date.now()) / DAY));
}

test('only a newcomer pays the joining fee', async () => {
  const { rpc } = await newMember();
  const first = await rpc('enrolment.place', { planId: MONTHLY, terms: 3 });
  assert.equal(Number(first.body.feeYuan).toFixed(2), '649.60');
  await buyMonth(rpc);
  assert.equal((await rpc('enrolment.place', { planId: MONTHLY })).body.feeYuan, 199.9);
});

test('renewals add up, and the referrer is thanked once', async () => {
  const referrer = await newMember();
  const friend = await newMember(referrer.phone);
  await buyMonth(friend.rpc);
  await buyMonth(friend.rpc);
  assert.equal(await daysLeft(friend.rpc), 60);
  assert.equal(await daysLeft(referrer.rpc), 7);
});

test('an enrolment can be amended until it is withdrawn', async () => {
  const { rpc } = await newMember();
  const { ref } = (await rpc('enrolment.place', { planId: MONTHLY })).body;
  assert.equal((await rpc('enrolment.amend', { ref, terms: 2 })).body.days, 60);
  assert.equal((await rpc('enrolment.withdraw', { ref })).body.status, 'withdrawn');
  assert.equal((await rpc('enrolment.amend', { ref, terms: 3 })).status, 409);
  assert.equal((await desk('desk.takeCash', { ref })).status, 409);
});

test('members see only their own enrolments, and cannot act as the desk', async () => {
  const { rpc } = await newMember();
  const { ref } = (await rpc('enrolment.place', { planId: MONTHLY })).body;
  assert.equal((await (await newMember()).rpc('enrolment.show', { ref })).status, 404);
  assert.equal((await newPhone()('enrolment.show', { ref })).status, 401);
  assert.equal((await rpc('desk.takeCash', { ref })).status, 403);
});

test('a freeze shuts the door and moves the expiry', async () => {
  const { rpc, memberId } = await newMember();
  await buyMonth(rpc);
  assert.equal((await desk('door.checkIn', { memberId })).status, 200);
  await rpc('member.freeze', { days: 10 });
  assert.equal((await desk('door.checkIn', { memberId })).status, 403);
  assert.equal(await daysLeft(rpc), 40);
});

test('a class fills up, and withdrawn days free the place', async () => {
  const details = { title: 'Spin', trainerId: 1, startsAt: Date.now() + 2 * DAY, places: 1 };
  const classId = (await desk('desk.addClass', details)).body.id;
  const guest = await newMember();
  const regular = await newMember();
  await buyMonth(regular.rpc);
  assert.equal((await guest.rpc('class.book', { classId })).status, 403);

  const { grantId } = (await desk('desk.giveDays', { memberId: guest.memberId, days: 5 })).body;
  assert.equal((await guest.rpc('class.book', { classId })).status, 200);
  assert.equal((await regular.rpc('class.book', { classId })).status, 409);
  await desk('desk.withdrawDays', { grantId });
  assert.equal((await regular.rpc('class.book', { classId })).status, 200);
});
