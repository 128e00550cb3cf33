// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import { numberSetting } from '../config.ts';

export interface AlipaySettings {
  gatewayUrl: string;
  endpoint: string;
  appId: string;
  sellerId: string;
  /** A key object rather than text, so that logging the settings cannot reveal it. */
  appPrivateKey: KeyObject;
  alipayPublicKey: KeyObject;
  timeoutMs: number;
}

const REQUIRED_NAMES: readonly string[] = [
  'ALIPAY_GATEWAY_URL',
  'ALIPAY_ENDPOINT',
  'ALIPAY_APP_ID',
  'ALIPAY_SELLER_ID',
  'ALIPAY_APP_PRIVATE_KEY',
  'ALIPAY_PUBLIC_KEY',
];

/** Undefined when Alipay is not set up. The rest of the shop works without it. */
export const alipaySettings: AlipaySettings | undefined = readSettings();

function readSettings(): AlipaySettings | undefined {
  const missingNames = REQUIRED_NAMES.filter((name) => readText(name) === '');
  if (missingNames.length > 0) {
    console.warn(`Alipay is turned off. Not set: ${missingNames.join(', ')}.`);
    return undefined;
  }
  return {
    gatewayUrl: readAddress('ALIPAY_GATEWAY_URL'),
    endpoint: readAddress('ALIPAY_ENDPOINT'),
    appId: readText('ALIPAY_APP_ID'),
    sellerId: readText('ALIPAY_SELLER_ID'),
    appPrivateKey: readKey('ALIPAY_APP_PRIVATE_KEY', createPrivateKey),
    alipayPublicKey: readKey('ALIPAY_PUBLIC_KEY', createPublicKey),
    timeoutMs: numberSetting('ALIPAY_TIMEOUT_MS', 5000),
  };
}

function readText(name: string): string {
  return process.env[name]?.trim() ?? '';
}

function readAddress(name: string): string {
  const address = readText(name);
  if (!URL.canParse(address)) throw new Error(`${name} must be a URL.`);
  return address;
}

function readKey(name: string, parse: (text: string) => KeyObject): KeyObject {
  try {
    return parse(readText(name));
  } catch {
    // The original error is dropped in case it quotes the key.
    throw new Error(`${name} must be a key in PEM format.`);
  }
}
