// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { requireAlipay, timeoutMs } from './client.ts';

export type Fields = Record<string, string | undefined>;

export type Reply =
  | { kind: 'ok'; fields: Fields }
  // The call worked but names no trade, as when a refund query finds nothing.
  | { kind: 'empty' }
  | { kind: 'refused'; subCode: string }
  // The operation may or may not have happened.
  | { kind: 'unknown' };

type BizContent = Record<string, string> & { out_trade_no: string };

/** Calls Alipay about one trade. Only a signed reply about that trade is believed. */
export async function callAlipay(method: string, bizContent: BizContent): Promise<Reply> {
  const { sdk } = requireAlipay();
  try {
    const fields = await withDeadline(sdk.exec(method, { bizContent }, { validateSign: true }));
    return readReply(fields, bizContent.out_trade_no);
  } catch (error) {
    console.warn(`${method} for ${bizContent.out_trade_no} got no usable answer: ${error}`);
    return { kind: 'unknown' };
  }
}

function readReply(fields: Fields, outTradeNo: string): Reply {
  // This comes under the same code as a refusal, but says nothing about what happened.
  if (fields.sub_code?.endsWith('SYSTEM_ERROR')) throw new Error('Alipay had a system error');
  if (fields.code === '40004') return { kind: 'refused', subCode: fields.sub_code ?? '' };
  if (fields.code !== '10000') throw new Error(`Alipay answered ${fields.code} ${fields.sub_code}`);
  if (fields.out_trade_no === undefined) return { kind: 'empty' };
  if (fields.out_trade_no !== outTradeNo) throw new Error('The reply is about another trade');
  return { kind: 'ok', fields };
}

// The SDK's own timeout is coarse, and starts again for each part of a slow reply.
function withDeadline<Result>(work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('Alipay did not answer in time')), timeoutMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
