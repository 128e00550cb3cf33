import { createPublicKey, type KeyObject } from 'node:crypto';
import { generateRsaKey } from './rsa-key.js';

export interface KeyPair {
  privateKey: KeyObject;
  publicKey: KeyObject;
}

export interface AlipayKeys {
  /** The merchant's pair, which signs requests. */
  app: KeyPair;
  /** The gateway's pair, which signs answers and notifications. */
  alipay: KeyPair;
}

export async function generateRsaPair(): Promise<KeyPair> {
  const privateKey = await generateRsaKey();
  return { privateKey, publicKey: createPublicKey(privateKey) };
}

export async function generateAlipayKeys(): Promise<AlipayKeys> {
  const [app, alipay] = await Promise.all([generateRsaPair(), generateRsaPair()]);
  return { app, alipay };
}

/** With no final newline, because the Node SDK looks for the END marker on the very last line. */
export function toPem(key: KeyObject): string {
  const type = key.type === 'private' ? 'pkcs8' : 'spki';
  return key.export({ type, format: 'pem' }).toString().trim();
}
