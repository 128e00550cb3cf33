import { createRequire } from 'node:module';
import { attempt } from '../../core/answer.js';
import { type HttpReply, textReply } from '../../core/exchange.js';
import { details, escapeHtml, hiddenFields } from '../cashier/layout.js';
import { formatYuan } from '../money.js';
import type { Fields } from '../signing.js';
import type { Simulation } from '../simulation.js';
import { formatBeijingTime } from '../time.js';
import { refusedPage } from '../wallet/pages.js';
import { donePage, journalled, type PageRoute, walletPage } from '../wallet/product-page.js';
import { authoriseHold } from './controls.js';
import { HOLD_PATHS } from './hold.js';
import { requireHold, requireWaiting } from './hold-book.js';

export const HOLD_PAGES: readonly [string, PageRoute][] = [
  [`GET ${HOLD_PATHS.show}`, show],
  [`GET ${HOLD_PATHS.image}`, image],
  [`POST ${HOLD_PATHS.authorise}`, authorise],
];

function show({ holds }: Simulation, { out_order_no: outOrderNo = '' }: Fields): HttpReply {
  const result = attempt(() => {
    const hold = requireHold(holds.byOutOrderNo(outOrderNo));
    requireWaiting(hold);
    return { ok: true, hold };
  });
  if (!result.ok) return refusedPage(result);
  const { title, amountMinor, authoriseBefore } = result.hold;
  return walletPage(
    'Authorise a hold',
    `<h1>${escapeHtml(title)}</h1>
<p class="amount">¥${formatYuan(amountMinor)}</p>
<p>This amount is frozen, not paid. The merchant can take what you owe from it, and releases the rest.</p>
${details({ 'Deposit number': outOrderNo, 'Agree before': `${formatBeijingTime(authoriseBefore)} (Beijing time)` })}
<form method="post" action="${HOLD_PATHS.authorise}">
${hiddenFields({ out_order_no: outOrderNo })}
<button type="submit">Authorise hold</button>
</form>`,
  );
}

function authorise(simulation: Simulation, { out_order_no: outOrderNo = '' }: Fields): HttpReply {
  const result = journalled(simulation, 'wallet.authorise', outOrderNo, () =>
    authoriseHold(simulation, outOrderNo),
  );
  if (!result.ok) return refusedPage(result);
  const rows = { Frozen: `¥${formatYuan(result.hold.frozenMinor)}`, 'Deposit number': outOrderNo };
  return donePage('Hold authorised', `<p>You can close this page.</p>\n${details(rows)}`);
}

function image({ holds }: Simulation, { out_order_no: outOrderNo = '' }: Fields): HttpReply {
  const codeValue = holds.byOutOrderNo(outOrderNo)?.codeValue;
  if (codeValue === undefined) return textReply(404, 'No voucher has this out_order_no.');
  // Loaded here, so that only a simulator that draws a code pays for it at its start.
  const qrCode: typeof import('qrcode') = createRequire(import.meta.url)('qrcode');
  let body = '';
  // With a callback, drawing an SVG is synchronous.
  qrCode.toString(codeValue, { type: 'svg', width: 280 }, (error, svg) => {
    if (error) throw error;
    body = svg;
  });
  return { status: 200, headers: { 'content-type': 'image/svg+xml' }, body };
}
