import type { Refusal } from '../../core/answer.js';
import type { HttpReply } from '../../core/exchange.js';
import { formatYuan } from '../money.js';
import { formatBeijingTime } from '../time.js';
import type { Trade } from '../trade.js';
import { details, escapeHtml, hiddenFields, page } from './layout.js';

// Paths only, so that the pages work behind a forwarded port.
export const CASHIER_PATHS = { show: '/cashier', pay: '/cashier/pay', leave: '/cashier/leave' } as const;

export function cashierPage(trade: Trade): HttpReply {
  const payBefore = `${formatBeijingTime(trade.expiresAt)} (Beijing time)`;
  return page(
    200,
    'Cashier',
    `<h1>${escapeHtml(trade.subject)}</h1>
<p class="amount">¥${formatYuan(trade.totalMinor)}</p>
${details({ ...tradeNumbers(trade), 'Pay before': payBefore })}
<form method="post" action="${CASHIER_PATHS.pay}">
${orderField(trade)}
<button type="submit">Confirm payment</button>
<button type="submit" class="quiet" formaction="${CASHIER_PATHS.leave}">Leave without paying</button>
</form>`,
  );
}

export function paidPage(trade: Trade): HttpReply {
  return page(
    200,
    'Payment complete',
    `<div class="mark good" aria-hidden="true">✓</div>
<h1>Payment complete</h1>
<p>The merchant gave no return address, so you can close this page.</p>
${details({ Amount: `¥${formatYuan(trade.totalMinor)}`, ...tradeNumbers(trade) })}`,
  );
}

export function leftPage(trade: Trade): HttpReply {
  return page(
    200,
    'Not paid',
    `<div class="mark" aria-hidden="true">–</div>
<h1>You left without paying</h1>
<p>The merchant has not been told. The order can still be paid until it expires or is closed.</p>
${details(tradeNumbers(trade))}
<form method="get" action="${CASHIER_PATHS.show}">
${orderField(trade)}
<button type="submit" class="quiet">Back to the cashier</button>
</form>`,
  );
}

export function errorPage(refusal: Refusal): HttpReply {
  return page(
    400,
    'Cannot pay',
    `<div class="mark bad" aria-hidden="true">!</div>
<h1>This order cannot be paid</h1>
<p>${escapeHtml(refusal.message)}</p>
${details({ 'Error code': refusal.code })}`,
  );
}

function tradeNumbers(trade: Trade): Record<string, string> {
  return { 'Order number': trade.outTradeNo, 'Trade number': trade.tradeNo };
}

function orderField(trade: Trade): string {
  return hiddenFields({ out_trade_no: trade.outTradeNo });
}
