import { Refused } from '../../core/answer.js';
import { DAY_MS } from '../time.js';
import type { Trade } from '../trade.js';
import type { TradeBook } from '../trade-book.js';
import type { ServerMethod } from './method.js';
import { tradeNumbers } from './trade-methods.js';

export const cancel: ServerMethod = {
  caller: 'server',
  verb: 'POST',
  run({ fields }, { core, trades }) {
    const outTradeNo = fields.has('trade_no') ? undefined : fields.optional('out_trade_no');
    if (outTradeNo !== undefined && !trades.byOutTradeNo(outTradeNo)) {
      trades.cancelNumber(outTradeNo);
      return { out_trade_no: outTradeNo, retry_flag: 'N' };
    }
    const trade = fields.trade(trades);
    if (core.clock.now() - trade.createdAt > DAY_MS) {
      throw new Refused('ACQ.TRADE_CANCEL_TIME_OUT', 'A trade can be cancelled only in its first 24 hours.');
    }
    return { ...tradeNumbers(trade), retry_flag: 'N', action: reverse(trade, trades) };
  },
};

/** Repeating it changes nothing, and names the same action. */
function reverse(trade: Trade, trades: TradeBook): 'close' | 'refund' {
  if (trade.paidAt === undefined) {
    trades.close(trade);
    return 'close';
  }
  const requestNo = `cancel_${trade.tradeNo}`;
  if (trade.refunds.some((refund) => refund.outRequestNo !== requestNo)) {
    throw new Refused('ACQ.CANCEL_NOT_ALLOWED', 'A trade that has a refund cannot be cancelled.');
  }
  trades.refund(trade, trade.totalMinor, requestNo);
  return 'refund';
}
