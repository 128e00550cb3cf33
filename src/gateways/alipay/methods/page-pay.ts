import type { BrowserMethod } from './method.js';
import { readOrder } from './order.js';

export const pagePay: BrowserMethod = {
  caller: 'browser',
  open(call, { core, trades }) {
    return trades.open(readOrder(call, 'FAST_INSTANT_TRADE_PAY', core.clock.now()));
  },
};
