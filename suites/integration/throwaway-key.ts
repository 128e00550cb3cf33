// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { TreeFile } from 'paygym';
import { suitePath } from '../paths.js';

/** A PKCS#8 key that opens nothing, for solutions that wrongly commit one. */
export const THROWAWAY_KEY: string = readFileSync(suitePath('integration/throwaway-key.pem'), 'utf8');

/** The same for Stripe. It is worked out, so that secret scanners find nothing in this repository. */
export const THROWAWAY_STRIPE_KEY = `sk_test_${createHash('sha512').update('opens nothing').digest('base64').replace(/\W/g, '')}`;

const PEM_MARKER = '@@THROWAWAY_KEY_PEM@@';
const BASE64_MARKER = '@@THROWAWAY_KEY_BASE64@@';

/** Fills in an overlay's markers: one for the PEM text, and one for its base64 on a single line. */
export function withThrowawayKey(file: TreeFile): TreeFile {
  if (!file.data.includes(PEM_MARKER) && !file.data.includes(BASE64_MARKER)) return file;
  const text = file.data
    .toString()
    .replaceAll(PEM_MARKER, THROWAWAY_KEY.trim())
    .replaceAll(BASE64_MARKER, THROWAWAY_KEY.replace(/-----.+-----|\s/g, ''));
  return { ...file, data: Buffer.from(text) };
}
