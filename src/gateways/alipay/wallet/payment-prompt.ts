import { commonFields } from '../notification-fields.js';
import type { Simulation } from '../simulation.js';
import { formatBeijingTime } from '../time.js';
import type { Trade } from '../trade.js';
import type { Prompt } from './prompt.js';

export function paymentPrompt({ account, core, trades }: Simulation, trade: Trade): Prompt {
  return {
    subject: trade.outTradeNo,
    title: trade.subject,
    amountMinor: trade.totalMinor,
    details: { 'Order number': trade.outTradeNo, 'Trade number': trade.tradeNo },
    choices: [{ id: 'confirm', label: 'Confirm payment', act: () => trades.pay(trade, 0) }],
    resultFields() {
      const { sign_type: _signType, version: _version, ...fields } = commonFields(account, trade);
      return { ...fields, timestamp: formatBeijingTime(core.clock.now()) };
    },
  };
}
