import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { attempt, type Refusal, Refused } from '../../core/answer.js';
import type { Account } from '../account.js';
import { type Charset, decodeText, encodeText } from './charset.js';

const CIPHER = 'aes-128-cbc';
// Alipay's choice, which every SDK follows.
const ZERO_IV = Buffer.alloc(16);

/** A request's business fields as JSON, and how to wrap the reply in the same way. */
export type OpenedContent = { ok: true; json: string | undefined; encrypt?(json: string): string } | Refusal;

export function generateAesKey(): string {
  return randomBytes(16).toString('base64');
}

/** A refusal is returned, not thrown, because only a correctly signed request may hear of it. */
export function openContent(
  account: Account,
  encryptType: string | undefined,
  content: string | undefined,
  charset: Charset,
): OpenedContent {
  if (!encryptType) return { ok: true, json: content };
  return attempt(() => {
    const key = requireKey(account, encryptType);
    return {
      ok: true,
      json: content && decodeText(decrypt(key, content), charset),
      encrypt: (json: string) => encrypt(key, encodeText(json, charset)),
    };
  });
}

export function requireOpened(content: OpenedContent): void {
  if (!content.ok) throw new Refused(content.code, content.message);
}

function requireKey({ aesKey }: Account, encryptType: string): Buffer {
  if (encryptType.toUpperCase() !== 'AES') {
    throw new Refused('isv.invalid-encrypt-type', 'The only encryption type is AES.');
  }
  if (aesKey) return Buffer.from(aesKey, 'base64');
  throw undecryptable('This app has no AES key. Send plain JSON, or start the simulator with an AES key.');
}

function encrypt(key: Buffer, plain: Buffer): string {
  const cipher = createCipheriv(CIPHER, key, ZERO_IV);
  return Buffer.concat([cipher.update(plain), cipher.final()]).toString('base64');
}

function decrypt(key: Buffer, ciphertext: string): Buffer {
  const decipher = createDecipheriv(CIPHER, key, ZERO_IV);
  try {
    return Buffer.concat([decipher.update(ciphertext, 'base64'), decipher.final()]);
  } catch {
    throw undecryptable("The content is not base64 of AES-128-CBC with the app's key and an all-zero IV.");
  }
}

function undecryptable(message: string): Refused {
  return new Refused('isv.decryption-error-unknown', message);
}
