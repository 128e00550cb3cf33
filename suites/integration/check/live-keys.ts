// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Keeps real payment keys away from the app under test.
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { parse } from 'dotenv';

/** dotenv and its like leave a variable that is set alone, so this keeps an app's own `.env` from filling it. */
export const WITHHELD = 'withheld-by-paygym';

const STRIPE_LIVE_KEY = /(?<![A-Za-z0-9])[srp]k_live_/;
/** A webhook secret does not say whether it is live. */
const STRIPE_WEBHOOK_SECRET = /(?<![A-Za-z0-9])whsec_/;
const ALIPAY_SECRET_NAME = /ALI_?PAY.*(KEY|CERT|SECRET|TOKEN)/i;
const MERCHANT_NAME = /PAY|MERCHANT|^(APP_|RSA2?_)?PRIVATE_?KEY/i;
const RSA_KEY = /PRIVATE KEY-----|\bMII[A-Za-z0-9+/]{60}/;
const SETTINGS_FILE = /^\.env(\..+)?$/;
const SAMPLE_FILE = /\.(example|sample|template|dist)$/;

/** An Alipay key does not say whether it is real, so every one counts. */
export function isLiveKey(name: string, value: string): boolean {
  if (value === '') return false;
  if (STRIPE_LIVE_KEY.test(value) || STRIPE_WEBHOOK_SECRET.test(value)) return true;
  return ALIPAY_SECRET_NAME.test(name) || (MERCHANT_NAME.test(name) && RSA_KEY.test(value));
}

export function holdsStripeLiveKey(text: string): boolean {
  return STRIPE_LIVE_KEY.test(text);
}

export interface UserEnvironment {
  env: Record<string, string>;
  /** Variables' names, each with where it was set. */
  withheld: Map<string, string>;
}

/** Those of the folders above count too: python-dotenv looks there, and monorepos keep theirs at the root. */
async function settingsFilesFrom(folder: string): Promise<string[]> {
  const above = dirname(folder) === folder ? [] : await settingsFilesFrom(dirname(folder));
  const names = await readdir(folder).catch(() => []);
  const own = names.filter((name) => SETTINGS_FILE.test(name) && !SAMPLE_FILE.test(name));
  return [...above, ...own.map((name) => join(folder, name))];
}

/** The user's environment, with a placeholder for each live key in it or in the app's `.env` files. */
export async function environmentWithoutLiveKeys(folder: string): Promise<UserEnvironment> {
  const own = Object.entries(process.env).map(([name, value = '']) => [name, value] as const);
  const env = Object.fromEntries(own);
  const withheld = new Map<string, string>();
  for (const file of await settingsFilesFrom(folder)) {
    // `.env` is also a usual name for a Python environment's folder.
    const text = await readFile(file, 'utf8').catch(() => '');
    for (const [name, value] of Object.entries(parse(text))) {
      if (isLiveKey(name, value)) withheld.set(name, relative(folder, file));
    }
  }
  for (const [name, value] of own) if (isLiveKey(name, value)) withheld.set(name, 'your environment');
  for (const name of withheld.keys()) env[name] = WITHHELD;
  return { env, withheld };
}
