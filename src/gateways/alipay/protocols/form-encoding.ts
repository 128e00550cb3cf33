import type { Fields } from '../signing.js';
import { charsetNamed, decodeText } from './charset.js';

/** Decodes queries and form bodies as one, in the charset that their own `charset` parameter names. */
export function decodeForm(...parts: string[]): Fields {
  const encoded = parts.join('&');
  const asUtf8 = Object.fromEntries(new URLSearchParams(encoded));
  if (charsetNamed(asUtf8.charset) !== 'gbk') return asUtf8;
  // Escaping the escapes makes the parser split the pairs and leave the bytes to us.
  const pairs = [...new URLSearchParams(encoded.replaceAll('%', '%25'))];
  return Object.fromEntries(pairs.map(([name, value]) => [decodeGbk(name), decodeGbk(value)]));
}

function decodeGbk(escaped: string): string {
  const toByte = (_escape: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  return decodeText(Buffer.from(escaped.replace(/%([0-9a-f]{2})/gi, toByte), 'latin1'), 'gbk');
}
