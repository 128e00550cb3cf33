import { sign, verify } from 'node:crypto';
import { promisify } from 'node:util';
import type { SignatureMode } from '../core/faults.js';
import type { AlipayKeys } from './keys.js';

export type Fields = Record<string, string>;

const signInPool = promisify(sign);

/** The text that a form's signature covers: `name=value` pairs in ASCII order, joined by `&`, unescaped. */
export function signingText(fields: Fields, names: readonly string[] = Object.keys(fields)): string {
  return names
    .toSorted()
    .map((name) => `${name}=${fields[name]}`)
    .join('&');
}

export function withoutEmptyValues(fields: Record<string, string | undefined>): Fields {
  const entries = Object.entries(fields);
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => Boolean(entry[1])));
}

export function isSignedByApp(keys: AlipayKeys, text: string | Buffer, signature: string): boolean {
  return verify('sha256', bytesOf(text), keys.app.publicKey, Buffer.from(signature, 'base64'));
}

export function signAsAlipay(
  keys: AlipayKeys,
  text: string | Buffer,
  mode: SignatureMode,
): string | undefined {
  if (mode === 'missing') return undefined;
  const signer = mode === 'wrong-key' ? keys.app : keys.alipay;
  const signature = sign('sha256', bytesOf(text), signer.privateKey);
  if (mode === 'corrupt') {
    // Still well formed, so that only real verification can tell.
    const last = signature.length - 1;
    signature.writeUInt8(signature.readUInt8(last) ^ 1, last);
  }
  return signature.toString('base64');
}

/** A valid signature, made in libuv's thread pool. It waits for whatever else is there, such as key generation. */
export async function signAsAlipayInPool(keys: AlipayKeys, bytes: Buffer): Promise<string> {
  const signature = await signInPool('sha256', bytes, keys.alipay.privateKey);
  return signature.toString('base64');
}

/** Signs a notification or a return URL. Unlike a request's, this signature leaves out `sign_type`. */
export function withSignature(keys: AlipayKeys, fields: Fields, mode: SignatureMode): Fields {
  const { sign: _sign, sign_type: _signType, ...covered } = fields;
  const signature = signAsAlipay(keys, signingText(covered), mode);
  return signature === undefined ? fields : { ...fields, sign: signature };
}

function bytesOf(text: string | Buffer): Buffer {
  return typeof text === 'string' ? Buffer.from(text) : text;
}
