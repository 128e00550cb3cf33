// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { sign, verify } from 'node:crypto';
import { type AlipaySettings, alipaySettings } from './settings.ts';

export type Fields = Readonly<Record<string, string>>;

export function signText(settings: AlipaySettings, text: string): string {
  return sign('sha256', Buffer.from(text), settings.appPrivateKey).toString('base64');
}

export function isSignedByAlipay(settings: AlipaySettings, content: Buffer, signature: string): boolean {
  return verify('sha256', content, settings.alipayPublicKey, Buffer.from(signature, 'base64'));
}

/** The text that the signature of a form covers. */
export function canonicalText(fields: Fields): string {
  const names = Object.keys(fields).sort();
  return names.map((name) => `${name}=${fields[name]}`).join('&');
}

/** The fields of a notification or a return URL, if Alipay wrote them for this shop. */
export function readVerifiedForm(encodedForm: string): Fields | undefined {
  if (!alipaySettings) return undefined;
  const form = Object.fromEntries(new URLSearchParams(encodedForm));
  const { sign: signature, sign_type: signatureType, ...fields } = form;
  if (!signature || signatureType !== 'RSA2') return undefined;
  if (!isSignedByAlipay(alipaySettings, Buffer.from(canonicalText(fields)), signature)) return undefined;

  // Alipay signs for every merchant with the same key.
  const isForThisShop =
    fields.app_id === alipaySettings.appId && fields.seller_id === alipaySettings.sellerId;
  return isForThisShop ? fields : undefined;
}
