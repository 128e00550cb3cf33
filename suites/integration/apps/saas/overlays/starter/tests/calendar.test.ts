import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type Answer, type Client, loggedIn, newClient, setClock } from './harness.ts';

const ROTA = '数据库, queues; and everything else that wakes us at night';
const FEED = '/api/teams/tide/calendar/feed';

const lin = await loggedIn('lin@harbour.example');
const mei = await loggedIn('mei@harbour.example');
const linId = (await lin('GET /api/me')).body.user.id;
const meiId = (await mei('GET /api/me')).body.user.id;

// A Monday, in a leap year.
setClock('2044-02-15T01:00');
await lin('POST /api/teams', { slug: 'tide', name: 'Tide' });
const invited = await lin('POST /api/teams/tide/invitations', {
  email: 'mei@harbour.example',
  role: 'responder',
});
await mei(`POST /api/invitations/${invited.body.invitation.token}/accept`);
const created = await lin('POST /api/teams/tide/rotas', {
  name: ROTA,
  shiftDays: 7,
  userIds: [linId, meiId],
});
await mei(`POST /api/teams/tide/rotas/${created.body.rota.id}/covers`, { day: '2044-02-20' });

async function subscribe(member: Client, scope: string): Promise<() => Promise<Answer>> {
  const { pathname } = new URL((await member(`PUT ${FEED}`, { scope })).body.url);
  return () => newClient()(`GET ${pathname}`);
}

test('a month shows who carries it, from the day that the rota began', async () => {
  assert.deepEqual((await mei('GET /api/teams/tide/calendar?month=2044-02')).body.workloads, [
    { name: 'Zhao Mei', days: 8, weekendDays: 3, coveredDays: 1 },
    { name: 'Lin Yue', days: 7, weekendDays: 1, coveredDays: 0 },
  ]);
  assert.match((await mei('GET /teams/tide/calendar')).body, /February 2044/);
  assert.equal((await mei('GET /api/teams/tide/calendar?month=2044-13')).status, 422);
});

test("a feed has a member's shifts as all-day events, in short lines", async () => {
  const read = await subscribe(mei, 'mine');
  const text: string = (await read()).body;
  assert.match(text, /DTSTART;VALUE=DATE:20440222\r\nDTEND;VALUE=DATE:20440229\r\n/);
  assert.ok(text.split('\r\n').every((line) => Buffer.byteLength(line) <= 75));
  const unfolded = text.replaceAll('\r\n ', '');
  assert.match(unfolded, /SUMMARY:数据库\\, queues\\; and .* night: Zhao Mei \(cover\)/);
  assert.doesNotMatch(unfolded, /Lin Yue/);
});

test('an address stops working once it is replaced or turned off, or its member leaves', async () => {
  const first = await subscribe(mei, 'mine');
  const second = await subscribe(mei, 'everyone');
  assert.equal((await first()).status, 404);
  assert.match((await second()).body.replaceAll('\r\n ', ''), /Lin Yue/);
  await mei(`DELETE ${FEED}`);
  assert.equal((await second()).status, 404);

  const third = await subscribe(mei, 'mine');
  await lin(`DELETE /api/teams/tide/members/${meiId}`);
  assert.equal((await third()).status, 404);
});
