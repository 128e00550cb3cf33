import type { BrowserMethod } from './method.js';
import { readOrder } from './order.js';

export const wapPay: BrowserMethod = {
  caller: 'browser',
  open(call, { core, trades }) {
    const order = readOrder(call, 'QUICK_WAP_WAY', core.clock.now());
    return trades.open({ ...order, quitUrl: call.fields.optional('quit_url', 400) });
  },
};
