// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Which account to use. No message here quotes a value, since any of them may be a key.
import { type LiveSettings, UsageError } from 'paygym';
import { PRACTICE_KEY } from '../venue.js';

export interface AccountSettings {
  secretKey: string;
  publishableKey: string;
  /** The origin of the API. */
  origin: string;
  /** Set when a simulator on this machine stands in for Stripe. */
  standInPort?: number;
}

type Variables = LiveSettings['env'];

const SECRET_VARIABLES = ['STRIPE_SECRET_KEY', 'STRIPE_API_KEY'] as const;
const PUBLISHABLE_VARIABLE = 'STRIPE_PUBLISHABLE_KEY';
const WHERE = 'in .env or the environment';
const STAND_IN = /^http:\/\/(?:127\.0\.0\.1|localhost):([1-9]\d{0,4})\/?$/;

export function readAccountSettings(env: Variables): AccountSettings {
  for (const variable of [...SECRET_VARIABLES, PUBLISHABLE_VARIABLE]) {
    if (!/[srp]k_live_/i.test(env[variable] ?? '')) continue;
    throw new UsageError(
      `${variable} is a live-mode key, and paygym takes only test keys. Set a test key ${WHERE}.`,
    );
  }
  const secretVariable = SECRET_VARIABLES.find((variable) => env[variable]?.trim()) ?? SECRET_VARIABLES[0];
  const secretKey = readKey(env, secretVariable, ['sk_test_', 'rk_test_']);
  // Those settings include STRIPE_API_BASE, which would send the real key to the practice server.
  const practiceVariable = SECRET_VARIABLES.find((variable) => env[variable]?.trim() === PRACTICE_KEY);
  if (practiceVariable) {
    throw new UsageError(
      `${practiceVariable} is the practice key, from practice.env or \`paygym serve\`. Use a shell without those settings, and put your own test key in .env.`,
    );
  }
  return { secretKey, publishableKey: readKey(env, PUBLISHABLE_VARIABLE, ['pk_test_']), ...readAddress(env) };
}

function readKey(env: Variables, variable: string, prefixes: readonly string[]): string {
  const key = env[variable]?.trim() ?? '';
  if (/^\w+$/.test(key) && prefixes.some((prefix) => key.startsWith(prefix))) return key;
  const problem = key === '' ? 'is not set' : 'is not the right kind of key';
  throw new UsageError(
    `${variable} ${problem}. For --live, set it ${WHERE} to your Stripe key that starts with ${prefixes.join(' or ')}.`,
  );
}

function readAddress(env: Variables): Pick<AccountSettings, 'origin' | 'standInPort'> {
  const base = env.STRIPE_API_BASE?.trim();
  if (!base) return { origin: 'https://api.stripe.com' };
  const standInPort = Number(STAND_IN.exec(base)?.[1]);
  if (standInPort <= 65_535) return { origin: `http://127.0.0.1:${standInPort}`, standInPort };
  throw new UsageError(
    'STRIPE_API_BASE may only name a simulator on this machine, as http://127.0.0.1:PORT. Unset it to use Stripe.',
  );
}

/** Stripe's errors quote a key, partly masked, and link to the account's own logs. */
export function withoutSecrets(text: string): string {
  return text.replace(/[srp]k_(?:test|live)_[\w*.]*[\w*]/g, '[redacted]').replace(/acct_\w+/g, '[account]');
}
