import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { after, test } from 'node:test';

interface Order {
  number: string;
  status: string;
  totalFen: number;
  paidFen: number;
  shipments: { status: string }[];
}

interface Answer<Body> {
  status: number;
  body: Body;
}

type Client = <Body = Order>(method: string, path: string, body?: object) => Promise<Answer<Body>>;

const folder = mkdtempSync(join(tmpdir(), 'cloud-ridge-'));
const clockFile = join(folder, 'clock-offset');
Object.assign(process.env, {
  PORT: '0',
  DATABASE_PATH: join(folder, 'shop.db'),
  CLOCK_OFFSET_FILE: clockFile,
  JOB_INTERVAL_MS: '0',
});

// Imported only now, because the settings are read when the app is loaded.
const { startServer } = await import('../src/start.ts');
const server = await startServer();
after(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

function newClient(): Client {
  let cookie = '';
  return async <Body>(method: string, path: string, body?: object) => {
    const headers = { cookie, 'content-type': 'application/json' };
    const sent = request(server.url + path, { method, headers }).end(JSON.stringify(body));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    cookie = response.headers['set-cookie']?.[0]?.split(';')[0] ?? cookie;
    const answer = path.startsWith('/api/') ? await json(response) : await text(response);
    return { status: response.statusCode ?? 0, body: answer as Body };
  };
}

async function logIn(name: string): Promise<Client> {
  const client = newClient();
  await client('POST', '/api/login', { email: `${name}@example.com`, password: 'oolong-2024' });
  return client;
}

const [mei, jun, staff] = await Promise.all([logIn('mei'), logIn('jun'), logIn('staff')]);
const address = '18 Longjing Road, Hangzhou';
let productCount = 0;

/** Ten in stock, at ¥19.90. */
async function newProduct(name = 'Test tea'): Promise<string> {
  productCount += 1;
  const sku = `TEST-${productCount}`;
  await staff('POST', '/api/staff/products', { sku, name, priceFen: 1990, stock: 10 });
  return sku;
}

async function stockOf(sku: string): Promise<number | undefined> {
  const { body } = await mei<{ sku: string; stock: number }[]>('GET', '/api/products');
  return body.find((product) => product.sku === sku)?.stock;
}

function order(sku: string, quantity: number, couponCode?: string): Promise<Answer<Order>> {
  return mei('POST', '/api/orders', { items: [{ sku, quantity }], couponCode, address });
}

function payByTransfer(number: string): Promise<Answer<Order>> {
  return staff('POST', `/api/staff/orders/${number}/bank-transfer`, { reference: 'BANK-1' });
}

function parcelsOf({ shipments }: Order): string[] {
  return shipments.map((shipment) => shipment.status);
}

test('a visitor can register and log out, and a wrong password is refused', async () => {
  const lan = newClient();
  const email = 'lan@example.com';
  assert.equal(
    (await lan('POST', '/api/register', { email, name: 'Lan', password: 'jasmine-88' })).status,
    201,
  );
  assert.equal((await lan('GET', '/api/orders')).status, 200);
  await lan('POST', '/api/logout');
  assert.equal((await lan('POST', '/api/login', { email, password: 'jasmine-89' })).status, 401);
  assert.equal((await lan('GET', '/api/orders')).status, 401);
});

test('the catalogue escapes product names', async () => {
  await newProduct('<b>茶 & cake</b>');
  const { body } = await mei<string>('GET', '/');
  assert.match(body, /茶/);
  assert.doesNotMatch(body, /<b>茶/);
});

test('ordering the cart empties it and takes the stock', async () => {
  const sku = await newProduct();
  await mei('POST', '/api/cart', { sku, quantity: 3 });
  const { status, body } = await mei('POST', '/api/orders', { address });
  assert.deepEqual([status, body.status, body.totalFen], [201, 'awaiting_payment', 5970]);
  assert.deepEqual((await mei('GET', '/api/cart')).body, []);
  assert.equal(await stockOf(sku), 7);
});

test('an order for more than we have, or for nothing, is refused', async () => {
  const sku = await newProduct();
  assert.equal((await order(sku, 11)).status, 409);
  assert.equal((await order(sku, 0)).status, 400);
  assert.equal(await stockOf(sku), 10);
});

test('a coupon lowers the total until it is used up', async () => {
  const sku = await newProduct();
  await staff('POST', '/api/staff/coupons', { code: 'ONCE', percentOff: 15, maxUses: 1 });
  assert.equal((await order(sku, 1, 'ONCE')).body.totalFen, 1692);
  assert.equal((await order(sku, 1, 'ONCE')).status, 409);
});

test('only its owner and staff can see an order', async () => {
  const { number } = (await order(await newProduct(), 1)).body;
  assert.match((await mei<string>('GET', `/orders/${number}`)).body, /data-order-status="awaiting_payment"/);
  assert.equal((await staff('GET', `/staff/orders/${number}`)).status, 200);
  assert.equal((await jun('GET', `/api/orders/${number}`)).status, 404);
  assert.equal((await newClient()('GET', `/api/orders/${number}`)).status, 401);
});

test('customers cannot do the work of staff', async () => {
  assert.equal((await mei('POST', '/api/staff/coupons', { code: 'MINE', percentOff: 99 })).status, 403);
  assert.equal((await mei('GET', '/staff')).status, 403);
});

test('changing an order prices it again and adjusts the stock', async () => {
  const sku = await newProduct();
  const { number } = (await order(sku, 1)).body;
  const { body } = await mei('PUT', `/api/orders/${number}/items`, { items: [{ sku, quantity: 4 }] });
  assert.equal(body.totalFen, 7960);
  assert.equal(await stockOf(sku), 6);
});

test('cancelling gives back the stock and the coupon', async () => {
  const sku = await newProduct();
  await staff('POST', '/api/staff/coupons', { code: 'AGAIN', percentOff: 10, maxUses: 1 });
  const { number } = (await order(sku, 2, 'AGAIN')).body;
  await mei('POST', `/api/orders/${number}/cancel`);
  assert.equal((await mei('GET', `/api/orders/${number}`)).body.status, 'cancelled');
  assert.equal(await stockOf(sku), 10);
  assert.equal((await order(sku, 1, 'AGAIN')).status, 201);
});

test('a bank transfer pays an order, which then cannot be changed or cancelled', async () => {
  const sku = await newProduct();
  const { number } = (await order(sku, 2)).body;
  const { body } = await payByTransfer(number);
  assert.deepEqual([body.status, body.paidFen, parcelsOf(body)], ['paid', 3980, ['queued']]);
  assert.equal(
    (await mei('PUT', `/api/orders/${number}/items`, { items: [{ sku, quantity: 5 }] })).status,
    409,
  );
  assert.equal((await mei('POST', `/api/orders/${number}/cancel`)).status, 409);
});

test('staff dispatch a paid order, and can send a replacement', async () => {
  const { number } = (await order(await newProduct(), 1)).body;
  const path = `/api/staff/orders/${number}`;
  assert.equal((await staff('POST', `${path}/dispatch`)).status, 409);
  await payByTransfer(number);
  assert.equal((await staff('POST', `${path}/dispatch`)).body.status, 'shipped');
  assert.deepEqual(parcelsOf((await staff('POST', `${path}/replacement`)).body), ['dispatched', 'queued']);
});

test('an unpaid order expires after 30 minutes', async () => {
  const sku = await newProduct();
  const { number } = (await order(sku, 2)).body;
  async function statusAfter(minutes: number): Promise<string> {
    writeFileSync(clockFile, String(minutes * 60_000));
    await staff('POST', '/api/staff/jobs/run');
    return (await mei('GET', `/api/orders/${number}`)).body.status;
  }
  assert.equal(await statusAfter(29), 'awaiting_payment');
  assert.equal(await statusAfter(31), 'cancelled');
  assert.equal(await stockOf(sku), 10);
});
