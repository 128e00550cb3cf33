import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type Answer, loggedIn, newClient, setClock } from './harness.ts';

const lin = await loggedIn('lin@harbour.example');
const mei = await loggedIn('mei@harbour.example');
const staff = await loggedIn('staff@nightbell.example');

async function subscribedTeam(slug: string, seats = 4): Promise<string> {
  await lin('POST /api/teams', { slug, name: slug });
  return (await lin(`PUT /api/teams/${slug}/subscription`, { plan: 'crew', seats })).body.invoice?.number;
}

function transfer(number: string): Promise<Answer> {
  return staff(`POST /api/admin/invoices/${number}/transfer`, { reference: 'ICBC 1' });
}

async function billing(slug: string): Promise<Answer['body']> {
  return (await lin(`GET /api/teams/${slug}/billing`)).body;
}

test('roles decide what a member may do, and outsiders see nothing', async () => {
  assert.equal((await mei('GET /api/teams/harbour')).status, 200);
  assert.equal((await mei('GET /api/teams/harbour/billing')).status, 403);
  assert.equal((await staff('GET /api/teams/harbour')).status, 404);
  assert.equal((await newClient()('GET /api/teams/harbour')).status, 401);
  assert.equal((await lin('POST /api/admin/jobs')).status, 403);
});

test('every page of a team renders', async () => {
  for (const path of ['', '/incidents', '/incidents/1', '/people', '/pricing', '/billing', '/audit']) {
    assert.match((await lin(`GET /teams/harbour${path}`)).body, /Harbour Logistics/);
  }
});

test('an invited person joins, and can be made the owner', async () => {
  await lin('POST /api/teams', { slug: 'dock', name: 'Dock' });
  const invited = await lin('POST /api/teams/dock/invitations', {
    email: 'mei@harbour.example',
    role: 'responder',
  });
  const accept = `POST /api/invitations/${invited.body.invitation.token}/accept`;
  assert.equal((await staff(accept)).status, 403);
  assert.equal((await mei(accept)).status, 200);
  await lin(`PUT /api/teams/dock/owner/${(await mei('GET /api/me')).body.user.id}`);
  assert.equal((await mei('GET /api/teams/dock')).body.role, 'owner');
  assert.equal((await lin('GET /api/teams/dock')).body.role, 'manager');
});

test('an alert rings whoever is on call, and escalates when nobody answers', async () => {
  setClock('2041-03-04T09:00');
  await transfer(await subscribedTeam('pager'));
  const invited = await lin('POST /api/teams/pager/invitations', {
    email: 'mei@harbour.example',
    role: 'responder',
  });
  await mei(`POST /api/invitations/${invited.body.invitation.token}/accept`);
  const { members } = (await lin('GET /api/teams/pager/members')).body;
  const userIds = members.map((member: { userId: number }) => member.userId);
  const { rota } = (await lin('POST /api/teams/pager/rotas', { name: 'Web', shiftDays: 7, userIds })).body;
  await newClient()(`POST /api/alerts/${rota.alertKey}`, { title: 'Site down' });
  const assignee = async (): Promise<string> =>
    (await lin('GET /api/teams/pager/incidents')).body.incidents[0].assignee;
  assert.equal(await assignee(), 'Lin Yue');
  setClock('2041-03-04T09:20');
  await staff('POST /api/admin/jobs');
  assert.equal(await assignee(), 'Zhao Mei');
});

test('a transfer buys one month, once, and lifts the limits', async () => {
  setClock('2041-04-10T01:00');
  const number = await subscribedTeam('quay');
  assert.equal((await billing('quay')).entitlement.plan, 'free');
  assert.equal((await transfer(number)).status, 200);
  assert.equal((await transfer(number)).status, 409);
  assert.deepEqual((await billing('quay')).entitlement, {
    plan: 'crew',
    seats: 4,
    paidThrough: '2041-05-09',
  });
  assert.equal((await lin('GET /api/teams/quay')).body.usage.rotas.allowed, 5);
});

test('a renewal is invoiced three days ahead, and follows on from the paid period', async () => {
  setClock('2042-01-30T12:00');
  await transfer(await subscribedTeam('pier'));
  setClock('2042-02-26T00:10');
  await staff('POST /api/admin/jobs');
  await transfer((await billing('pier')).invoices[0].number);
  assert.equal((await billing('pier')).entitlement.paidThrough, '2042-03-31');
});

test('changing seats replaces the open invoice, and credit is used once', async () => {
  await subscribedTeam('wharf');
  await staff('POST /api/admin/teams/wharf/credit', { amountFen: 1001, reason: 'Outage' });
  await lin('PUT /api/teams/wharf/subscription', { plan: 'crew', seats: 5 });
  await lin('PUT /api/teams/wharf/subscription', { plan: 'crew', seats: 11 });
  const { invoices, creditFen } = await billing('wharf');
  assert.deepEqual(
    invoices.map((invoice: { state: string }) => invoice.state),
    ['open', 'void', 'void'],
  );
  assert.equal(invoices[0].dueFen, 11 * 1990 - 299 - 1001);
  assert.equal(creditFen, 0);
});

test('a team that does not pay goes back to the free plan', async () => {
  setClock('2042-06-01T12:00');
  await subscribedTeam('jetty');
  setClock('2042-06-12T12:00');
  await staff('POST /api/admin/jobs');
  const { subscription, invoices } = await billing('jetty');
  assert.equal(subscription, null);
  assert.equal(invoices[0].state, 'void');
});
