import { HOUR_MS } from '../time.js';
import { requireUnexpired } from '../trade-book.js';
import { QR_PREFIX } from '../wallet/qr-codes.js';
import type { ServerMethod } from './method.js';
import { IN_STORE, type Product, readOrder, readTimeout } from './order.js';

const ORDER_QR: Product = { ...IN_STORE, codes: [...IN_STORE.codes, 'QR_CODE_OFFLINE'] };
const LONGEST_CODE_LIFE_MS = 2 * HOUR_MS;

export const precreate: ServerMethod = {
  caller: 'server',
  verb: 'POST',
  run(call, { core, trades, qrCodes }) {
    const now = core.clock.now();
    const order = readOrder(call, ORDER_QR, now);
    const askedExpiry = readTimeout(call.fields, 'qr_code_timeout_express', now) ?? order.expiresAt;
    if (!trades.reusable(order)) requireUnexpired(order, now);
    const { token } = qrCodes.issue(
      order,
      Math.min(askedExpiry, order.expiresAt, now + LONGEST_CODE_LIFE_MS),
    );
    return { out_trade_no: order.outTradeNo, qr_code: `${call.origin}${QR_PREFIX}${token}` };
  },
};
