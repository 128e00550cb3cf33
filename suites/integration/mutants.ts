// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs that read the same in every app.
import type { Edit, Mutant } from 'paygym';
import { inFile } from './edits.js';
import { THROWAWAY_KEY, THROWAWAY_STRIPE_KEY } from './throwaway-key.js';

const example = inFile('.env.example');

export const KEY_IN_EXAMPLE: Mutant = {
  id: 'key-in-example',
  bug: 'A real private key was pasted into .env.example.',
  edits: [
    example.replace('ALIPAY_APP_PRIVATE_KEY=', `ALIPAY_APP_PRIVATE_KEY=${JSON.stringify(THROWAWAY_KEY)}`),
  ],
  caughtBy: ['no-key-in-repository'],
};

export const SETTING_UNLISTED: Mutant = {
  id: 'setting-unlisted',
  bug: "Alipay's public key is missing from .env.example.",
  edits: [example.remove('ALIPAY_PUBLIC_KEY=')],
  caughtBy: ['settings-listed'],
};

export const STRIPE_KEY_IN_EXAMPLE: Mutant = {
  ...KEY_IN_EXAMPLE,
  bug: 'A real secret key was pasted into .env.example.',
  edits: [example.replace('STRIPE_API_KEY=', `STRIPE_API_KEY=${THROWAWAY_STRIPE_KEY}`)],
};

export const STRIPE_SETTING_UNLISTED: Mutant = {
  ...SETTING_UNLISTED,
  bug: 'The webhook secret is missing from .env.example.',
  edits: [example.remove('STRIPE_WEBHOOK_SECRET=')],
};

/** The edits of these mutants together. */
export function editsOf(mutants: readonly Mutant[], ids: readonly string[]): Edit[] {
  const unknown = ids.filter((id) => !mutants.some((mutant) => mutant.id === id));
  if (unknown.length > 0) throw new Error(`There is no mutant named ${unknown.join(' or ')}.`);
  return mutants.filter(({ id }) => ids.includes(id)).flatMap(({ edits }) => edits);
}
