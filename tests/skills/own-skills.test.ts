import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import Stripe from 'stripe';
import { expect, onTestFinished, test } from 'vitest';
import { loadSkills } from '../../src/agents/skills/load.js';
import { CANARY } from '../../src/contract/canary.js';
import { findVisit } from '../../src/gateways/stripe/checkout/visits.js';
import { publicRoutes } from '../../src/gateways/stripe/routes.js';
import { createSimulation } from '../../src/gateways/stripe/simulation.js';
import { loadTasks } from '../../src/run/catalogue.js';
import { packageRoot } from '../../src/support/paths.js';
import { startReceiver } from '../gateways/stripe/world.js';
import { startWorld } from '../gateways/world.js';

const skills = await loadSkills([join(packageRoot, 'skills')]);

function pageOf(name: string, path: string): string {
  const skill = skills.find((candidate) => candidate.name === name);
  return skill?.files.get(path)?.data.toString() ?? '';
}

function importSample(page: string) {
  const code = /```js\n(.*?)```/s.exec(page)?.[1] ?? '';
  return import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
}

test('our skills name none of our apps, tasks, items, settings or simulators', async () => {
  const tasks = await loadTasks();
  const apps = readdirSync(join(packageRoot, 'suites/integration/apps'));
  const itemIds = tasks.flatMap(({ items }) => items.map(({ id }) => id));
  // An id of one word, such as "refund", is ordinary English.
  const ids = [...tasks.map(({ id }) => id), ...itemIds.filter((id) => /[-_./]/.test(id))];
  const words = new RegExp(`\\b(${[...apps, 'paygym', 'simulator', 'grader', 'rubric'].join('|')})\\b`, 'i');
  expect(skills.map(({ name }) => name)).toEqual(['alipay', 'stripe']);
  for (const { data } of skills.flatMap(({ files }) => [...files.values()])) {
    const text = data.toString();
    expect([CANARY, ...ids].filter((id) => text.includes(id))).toEqual([]);
    expect(text).not.toMatch(words);
    expect(text).not.toMatch(/\b(ALIPAY|STRIPE|PAYGYM)_[A-Z]/);
  }
});

test.each(skills)('the $name skill links to each of its pages, and to no other', ({ name, files }) => {
  const links = pageOf(name, 'SKILL.md').match(/(?<=\]\()[^)]+/g) ?? [];
  expect(['SKILL.md', ...links].sort()).toEqual([...files.keys()].sort());
});

test("the Alipay skill's sample tells payments from refunds, forgeries and other people's trades", async () => {
  const { readNotification } = await importSample(pageOf('alipay', 'references/trust.md'));
  const { gateway, merchant, sdk, pay, call } = await startWorld();
  pay('A', { subject: 'Tea 20% off', total_amount: '4.5' });
  await gateway.outbox.idle();
  await call('form', 'alipay.trade.refund', {
    out_trade_no: 'A',
    out_request_no: 'R',
    refund_amount: '1.00',
  });
  await gateway.outbox.idle();

  const { ALIPAY_APP_ID: appId, ALIPAY_SELLER_ID: sellerId } = gateway.env;
  const kindOf = async (fields?: Record<string, string>, changes = {}): Promise<string> => {
    const own = { appId, sellerId, findTrade: () => ({ fen: 450 }), ...changes };
    return (await readNotification(sdk, String(new URLSearchParams(fields)), own)).kind;
  };
  const [payment, refund] = merchant.notifications;
  expect(await kindOf(payment)).toBe('paid');
  expect(await kindOf(refund)).toBe('refund');
  expect(await kindOf({ ...payment, subject: 'Coffee' })).toBe('rejected');
  expect(await kindOf({ ...payment, sign_type: 'MD5' })).toBe('rejected');
  expect(await kindOf(payment, { appId: '1' })).toBe('rejected');
  expect(await kindOf(payment, { findTrade: () => ({ fen: 4500 }) })).toBe('rejected');
});

test("the Stripe skill's sample finds the paid order, and no order for a forgery or another amount", async () => {
  const { paidOrder } = await importSample(pageOf('stripe', 'references/trust.md'));
  const { stripe, receiver, secret, sessionId } = await payByCheckout(2000);
  const { body = '', signature } = receiver.deliveries.at(-1) ?? {};
  const order = { amount: 2000, currency: 'usd' };
  const read = (sent: string, own?: object): Promise<unknown> =>
    paidOrder(stripe, sent, signature, { secret, findBySession: (id: string) => id === sessionId && own });

  expect(await read(body, order)).toBe(order);
  expect(await read(body)).toBeUndefined();
  await expect(read(body, { ...order, amount: 2001 })).rejects.toThrow('does not match');
  await expect(read(body.replaceAll('2000', '1'), order)).rejects.toThrow(/signature/);
});

async function payByCheckout(amount: number) {
  const simulation = createSimulation({}, () => listener.url);
  onTestFinished(() => simulation.core.close());
  const listener: { url: string; port: number } = await simulation.core.listen(0, publicRoutes(simulation));
  const stripe = new Stripe(simulation.accounts.secretKey, {
    host: '127.0.0.1',
    port: listener.port,
    protocol: 'http',
  });
  const receiver = await startReceiver();
  const { secret } = await stripe.webhookEndpoints.create({
    url: receiver.url,
    enabled_events: ['checkout.session.completed'],
  });
  const { id: sessionId, url } = await stripe.checkout.sessions.create({
    mode: 'payment',
    success_url: 'http://127.0.0.1/done',
    line_items: [
      { price_data: { currency: 'usd', unit_amount: amount, product_data: { name: 'Mug' } }, quantity: 1 },
    ],
  });
  const home = {
    name: 'Ada',
    country: 'DE',
    line1: 'Weg 1',
    line2: '',
    city: 'Bonn',
    state: '',
    postalCode: '53111',
  };
  findVisit(simulation, url?.replace(`${listener.url}/c/pay/`, '') ?? '')?.submit({
    email: 'ada@example.com',
    phone: '',
    shipping: home,
    billing: home,
    customFields: [],
    method: 'card',
    card: { number: '4242424242424242', expiry: `12 / ${new Date().getFullYear() + 2}`, cvc: '123' },
    business: null,
    acceptsMarketing: false,
    acceptsTerms: false,
    savesCard: false,
  });
  await simulation.core.outbox.idle();
  return { stripe, receiver, secret, sessionId };
}
