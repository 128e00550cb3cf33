import { Refused } from '../../core/answer.js';
import type { Account } from '../account.js';
import { CURRENCY, parseYuan } from '../money.js';
import { parseContent } from '../protocols/envelope.js';
import { isSignedByApp, signingText } from '../signing.js';

/** What a `Payment-Needed` header asks for. */
export interface PaymentTerms {
  outTradeNo: string;
  amountMinor: number;
  resourceId: string;
  goodsName: string;
  sellerId: string;
  serviceId: string;
  /** Epoch milliseconds. */
  payBefore: number;
}

const TIME_WITH_OFFSET = /^\d{4}-\d{2}-\d{2}T\d{2}:\d{2}:\d{2}(\.\d+)?(Z|[+-]\d{2}:\d{2})$/;

/** The terms of a header that is well formed, names this seller and service, and bears the app's signature. */
export function readChallenge(account: Account, serviceId: string, header: string): PaymentTerms {
  const isBase64 = /^[\w+/-]+={0,2}$/.test(header);
  const content = isBase64 ? parseContent(Buffer.from(header, 'base64').toString('utf8')) : undefined;
  if (!content) throw invalidChallenge('Payment-Needed must be the base64url of a JSON object.');
  const read = (part: 'protocol' | 'method', name: string, expected?: string): string => {
    const value = (content[part] as Record<string, unknown> | null | undefined)?.[name];
    if (typeof value !== 'string' || value === '')
      throw invalidChallenge(`${part}.${name} must be a string.`);
    if (expected === undefined || value === expected) return value;
    throw invalidChallenge(`${part}.${name} must be ${expected}.`);
  };

  const signed = {
    amount: read('protocol', 'amount'),
    currency: read('protocol', 'currency', CURRENCY),
    goods_name: read('method', 'goods_name'),
    out_trade_no: read('protocol', 'out_trade_no'),
    pay_before: read('protocol', 'pay_before'),
    resource_id: read('protocol', 'resource_id'),
    seller_id: read('method', 'seller_id', account.sellerId),
    service_id: read('method', 'service_id', serviceId),
  };
  read('protocol', 'seller_sign_type', 'RSA2');
  read('protocol', 'seller_unique_id', account.sellerId);
  read('method', 'seller_name');
  read('method', 'seller_app_id', account.appId);
  read('method', 'seller_unique_id_key', 'seller_id');
  const text = signingText(signed);
  if (!isSignedByApp(account.keys, text, read('protocol', 'seller_signature'))) {
    throw new Refused('INVALID_SELLER_SIGNATURE', `Sign this text with the app's private key: ${text}`);
  }

  const amountMinor = parseYuan(signed.amount);
  if (!amountMinor)
    throw invalidChallenge('protocol.amount must be yuan, 0.01 or more, with at most two decimals.');
  if (!/^[\w-]{1,64}$/.test(signed.out_trade_no)) {
    throw invalidChallenge(
      'protocol.out_trade_no must be up to 64 letters, digits, underscores and hyphens.',
    );
  }
  const payBefore = TIME_WITH_OFFSET.test(signed.pay_before) ? Date.parse(signed.pay_before) : Number.NaN;
  if (Number.isNaN(payBefore)) throw invalidChallenge('protocol.pay_before must be ISO 8601 with an offset.');
  return {
    outTradeNo: signed.out_trade_no,
    amountMinor,
    resourceId: signed.resource_id,
    goodsName: signed.goods_name,
    sellerId: signed.seller_id,
    serviceId,
    payBefore,
  };
}

function invalidChallenge(message: string): Refused {
  return new Refused('INVALID_PAYMENT_NEEDED', message);
}
