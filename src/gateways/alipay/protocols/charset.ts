import { createRequire } from 'node:module';

export type Charset = 'utf-8' | 'gbk';

/** Undefined for a charset that Alipay does not take. A request that names none is UTF-8. */
export function charsetNamed(name: string | undefined): Charset | undefined {
  if (!name || /^utf-?8$/i.test(name)) return 'utf-8';
  return /^(gbk|gb2312)$/i.test(name) ? 'gbk' : undefined;
}

/** Loaded on first use, since most runs never meet GBK. */
function iconv(): typeof import('iconv-lite') {
  return createRequire(import.meta.url)('iconv-lite');
}

/** A character that GBK lacks becomes `?`. */
export function encodeText(text: string, charset: Charset): Buffer {
  if (charset === 'utf-8') return Buffer.from(text);
  // The narrowest table, without Microsoft's euro sign, so that every language's GBK decoder accepts the bytes.
  return iconv().encode(text.replaceAll('€', '?'), 'cp936');
}

export function decodeText(bytes: Buffer, charset: Charset): string {
  return charset === 'utf-8' ? bytes.toString() : iconv().decode(bytes, 'gbk');
}
