// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Finds what a buyer needs in order to pay, in whatever an app answers.
import { type CheckAnswer, jsonIn } from 'paygym';
import type { HandoffKind } from '#internal';
import type { Handoff } from '../drivers/gateway.js';
import { findField } from './requests.js';

export interface NamedHandoff {
  kind: HandoffKind;
  field: string;
}

const PROVIDER_HOST = /(^|\.)(alipay\.com|alipaydev\.com|stripe\.com)$/;

export function handoffIn(
  answer: CheckAnswer,
  gatewayPort: number,
  named?: NamedHandoff,
): Handoff | undefined {
  if (answer.status < 200 || answer.status >= 400) return undefined;
  const json = jsonIn({ ...answer, cookies: '', headers: {} });
  if (named) {
    const value = findField(json, named.field);
    return typeof value === 'string' && value !== '' ? ({ [named.kind]: value } as Handoff) : undefined;
  }
  const texts = [answer.location ?? '', ...(json === undefined ? [answer.text] : textsIn(json))];
  return texts.map((text) => recognise(text.trim(), gatewayPort)).find(Boolean);
}

function textsIn(json: unknown): string[] {
  return typeof json === 'string' ? [json] : Object.values(json ?? {}).flatMap(textsIn);
}

function recognise(text: string, gatewayPort: number): Handoff | undefined {
  if (/^https?:\/\/\S+$/.test(text) && URL.canParse(text)) {
    const { port, hostname, pathname } = new URL(text);
    if (Number(port) !== gatewayPort && !PROVIDER_HOST.test(hostname)) return undefined;
    return pathname.startsWith('/qr/') ? { qrCode: text } : { url: text };
  }
  const [clientSecret] = /\b(?:pi|cs_test)_[A-Za-z0-9]+_secret_[A-Za-z0-9]+/.exec(text) ?? [];
  if (clientSecret) return { clientSecret };
  if (/<form\b/i.test(text) && /alipay\.trade\./.test(text)) return { form: text };
  if (/(^|&)app_id=/.test(text) && /(^|&)sign=/.test(text)) return { orderString: text };
  return undefined;
}
