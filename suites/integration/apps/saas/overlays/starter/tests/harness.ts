import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folder = mkdtempSync(join(tmpdir(), 'nightbell-'));
const clockFile = join(folder, 'clock');
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
process.env.DATABASE_PATH = join(folder, 'test.db');
process.env.CLOCK_OFFSET_FILE = clockFile;

// Settings are read on import, so the app is loaded only now.
const { createApp } = await import('../src/app.ts');
const app = createApp();

export interface Answer {
  status: number;
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into whatever JSON came back
  body: any;
}

/** `request` reads like `POST /api/teams`. */
export type Client = (request: string, json?: unknown) => Promise<Answer>;

export function setClock(beijingTime: string): void {
  writeFileSync(clockFile, String(Date.parse(`${beijingTime}+08:00`) - Date.now()));
}

export function newClient(): Client {
  let cookie = '';
  return async (request, json) => {
    const [method, path = ''] = request.split(' ');
    const headers = { cookie, 'content-type': 'application/json' };
    const response = await app.request(path, { method, headers, body: JSON.stringify(json) });
    cookie = response.headers.get('set-cookie')?.split(';')[0] ?? cookie;
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, body: isJson ? await response.json() : await response.text() };
  };
}

export async function loggedIn(email: string): Promise<Client> {
  const client = newClient();
  await client('POST /api/login', { email, password: 'night-owl-42' });
  return client;
}
