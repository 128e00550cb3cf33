// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { verify } from 'node:crypto';
import { alipayAccount } from './account.ts';
import type { Fields } from './api.ts';

/** The fields of a notification, if Alipay signed it and it is meant for the club. */
export function openNotice(form: string): Fields | undefined {
  const account = alipayAccount();
  const { sign = '', sign_type: _, ...fields } = Object.fromEntries(new URLSearchParams(form));
  const text = Object.keys(fields)
    .sort()
    .map((name) => `${name}=${fields[name]}`)
    .join('&');
  if (!verify('sha256', Buffer.from(text), account.alipayKey, Buffer.from(sign, 'base64'))) return undefined;
  if (fields.app_id !== account.appId || fields.seller_id !== account.sellerId) return undefined;
  return fields;
}
