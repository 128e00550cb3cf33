// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach } from 'node:test';
import Database from 'libsql';
import type { Order } from '../../src/orders/order.ts';
import { faults, gateway, gatewaySettings, openLink, type Trade } from './fake-alipay.ts';

export interface Answer {
  status: number;
  body: Order & { url: string };
}

export type Client = (method: string, path: string, body?: object) => Promise<Answer>;

const folder = mkdtempSync(join(tmpdir(), 'cloud-ridge-'));
const clockFile = join(folder, 'clock-offset');
const databasePath = join(folder, 'shop.db');
Object.assign(process.env, gatewaySettings, {
  PORT: '0',
  DATABASE_PATH: databasePath,
  CLOCK_OFFSET_FILE: clockFile,
  JOB_INTERVAL_MS: '0',
  ALIPAY_TIMEOUT_MS: '1000',
  PAYMENT_POLL_INTERVAL_MS: '0',
});

// Imported only now, because the settings are read when the app is loaded.
const { startServer } = await import('../../src/start.ts');
const server = await startServer();

/** A second connection, for making the shop's writes fail. */
export const database = new Database(databasePath);

afterEach(() => faults.clear());
after(async () => {
  await server.close();
  gateway.close();
  gateway.closeAllConnections();
  database.close();
  rmSync(folder, { recursive: true });
});

function send(method: string, path: string, cookie: string, body?: object): Promise<Response> {
  const headers = { cookie, 'content-type': 'application/json' };
  return fetch(server.url + path, { method, headers, body: JSON.stringify(body) });
}

async function logIn(name: string): Promise<Client> {
  const login = await send('POST', '/api/login', '', {
    email: `${name}@example.com`,
    password: 'oolong-2024',
  });
  const cookie = login.headers.get('set-cookie')?.split(';')[0] ?? '';
  return async (method, path, body) => {
    const response = await send(method, path, cookie, body);
    return { status: response.status, body: (await response.json()) as Answer['body'] };
  };
}

export const [mei, jun, staff] = await Promise.all([logIn('mei'), logIn('jun'), logIn('staff')]);

/** An order of Mei's for ¥19.90. Returns its path in the API. */
export async function newOrder(): Promise<string> {
  const items = [{ sku: 'JASMINE', quantity: 1 }];
  const { body } = await mei('POST', '/api/orders', { items, address: 'Hangzhou' });
  return `/api/orders/${body.number}`;
}

export async function paymentLink(path: string): Promise<string> {
  return (await mei('POST', `${path}/alipay`)).body.url;
}

/** Pays at Alipay, without the shop hearing of it. */
export function payLink(url: string): Trade {
  const trade = openLink(url);
  trade.status = 'TRADE_SUCCESS';
  return trade;
}

export async function notify(form: URLSearchParams): Promise<string> {
  const response = await fetch(`${server.url}/alipay/notify`, { method: 'POST', body: form });
  return response.text();
}

export async function runJobs(): Promise<void> {
  await staff('POST', '/api/staff/jobs/run');
}

export function moveClockTo(minutes: number): void {
  writeFileSync(clockFile, String(minutes * 60_000));
}

/** The status, the fen paid, the fen refunded, and then the status of each parcel. */
export async function booksOf(path: string): Promise<(string | number)[]> {
  const { body } = await mei('GET', path);
  return [body.status, body.paidFen, body.refundedFen, ...body.shipments.map((parcel) => parcel.status)];
}
