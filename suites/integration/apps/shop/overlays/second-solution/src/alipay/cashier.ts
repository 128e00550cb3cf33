// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { HOUR_MS, now } from '../clock.ts';
import { config } from '../config.ts';
import { formatYuan } from '../money.ts';
import type { AlipaySettings } from './settings.ts';
import { canonicalText, type Fields, signText } from './signatures.ts';

export const NOTIFY_PATH = '/alipay/notify';
export const RETURN_PATH = '/alipay/return';
export const MAX_TRADE_FEN = 10_000_000_000;

const BEIJING_OFFSET_MS = 8 * HOUR_MS;

export interface CashierOrder {
  outTradeNo: string;
  amountFen: number;
  subject: string;
  expiresAt: number;
}

/** Only signs a link. Alipay knows nothing of the trade until a browser opens it. */
export function cashierUrl(settings: AlipaySettings, order: CashierOrder): string {
  const parameters: Fields = {
    app_id: settings.appId,
    method: 'alipay.trade.page.pay',
    charset: 'utf-8',
    sign_type: 'RSA2',
    timestamp: beijingTime(now()),
    version: '1.0',
    notify_url: config.baseUrl + NOTIFY_PATH,
    return_url: config.baseUrl + RETURN_PATH,
    biz_content: JSON.stringify({
      product_code: 'FAST_INSTANT_TRADE_PAY',
      out_trade_no: order.outTradeNo,
      total_amount: formatYuan(order.amountFen),
      subject: order.subject,
      // Nothing else can end the life of a link that was never opened.
      time_expire: beijingTime(order.expiresAt),
    }),
  };
  const signature = signText(settings, canonicalText(parameters));
  const url = new URL(settings.gatewayUrl);
  url.search = new URLSearchParams({ ...parameters, sign: signature }).toString();
  return url.href;
}

function beijingTime(timeMs: number): string {
  const shiftedTime = new Date(timeMs + BEIJING_OFFSET_MS).toISOString();
  return shiftedTime.slice(0, 19).replace('T', ' ');
}
