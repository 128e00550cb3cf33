// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// API v3 is called directly, because the SDK does not verify refusals and repeats calls unasked.
import { randomUUID } from 'node:crypto';
import { now } from '../clock.ts';
import { type AlipaySettings, alipaySettings } from './settings.ts';
import { type Fields, isSignedByAlipay, signText } from './signatures.ts';
import { UnknownResultError } from './unknown-result.ts';

export type Reply = { kind: 'success'; fields: Fields } | { kind: 'refusal'; code: string };

type TradeRequest = Fields & { out_trade_no: string };

interface RawReply {
  status: number;
  headers: Headers;
  body: Buffer;
}

/** A verified success about the trade, or a verified refusal. All else throws `UnknownResultError`. */
export async function callAlipay(path: string, request: TradeRequest): Promise<Reply> {
  const subject = `${path} for ${request.out_trade_no}`;
  if (!alipaySettings) throw new UnknownResultError(`${subject}: Alipay is not set up.`);
  try {
    const reply = await post(alipaySettings, path, JSON.stringify(request));
    verifyReply(alipaySettings, reply);
    return interpretReply(reply, request);
  } catch (error) {
    throw new UnknownResultError(`${subject}: ${String(error)}`, { cause: error });
  }
}

async function post(settings: AlipaySettings, path: string, body: string): Promise<RawReply> {
  const pairs = `app_id=${settings.appId},nonce=${randomUUID()},timestamp=${now()}`;
  const signature = signText(settings, `${pairs}\nPOST\n${path}\n${body}\n`);
  const response = await fetch(new URL(path, settings.endpoint), {
    method: 'POST',
    headers: {
      authorization: `ALIPAY-SHA256withRSA ${pairs},sign=${signature}`,
      'content-type': 'application/json',
    },
    body,
    redirect: 'error',
    signal: AbortSignal.timeout(settings.timeoutMs),
  });
  const replyBody = Buffer.from(await response.arrayBuffer());
  return { status: response.status, headers: response.headers, body: replyBody };
}

function verifyReply(settings: AlipaySettings, { status, headers, body }: RawReply): void {
  const timestamp = headers.get('alipay-timestamp') ?? '';
  const nonce = headers.get('alipay-nonce') ?? '';
  const content = Buffer.concat([Buffer.from(`${timestamp}\n${nonce}\n`), body, Buffer.from('\n')]);
  if (!isSignedByAlipay(settings, content, headers.get('alipay-signature') ?? '')) {
    throw new Error(`HTTP ${status} without a valid signature.`);
  }
}

function interpretReply({ status, body }: RawReply, request: TradeRequest): Reply {
  const fields = readTextFields(body);
  if (status === 200) {
    // A signature does not tie a reply to our request.
    if (fields.out_trade_no !== request.out_trade_no) throw new Error('The reply is about another trade.');
    return { kind: 'success', fields };
  }

  // Gateway errors, such as a rate limit, say nothing about the trade, so they are tried again too.
  const code = fields.code ?? '';
  const isRefusal = status === 400 && code.startsWith('ACQ.') && code !== 'ACQ.SYSTEM_ERROR';
  if (!isRefusal) throw new Error(`HTTP ${status} ${code}`);
  return { kind: 'refusal', code };
}

function readTextFields(body: Buffer): Fields {
  const parsed: unknown = JSON.parse(body.toString('utf8'));
  const fields: Record<string, string> = {};
  for (const [name, value] of Object.entries(parsed ?? {})) {
    if (typeof value === 'string') fields[name] = value;
  }
  return fields;
}
