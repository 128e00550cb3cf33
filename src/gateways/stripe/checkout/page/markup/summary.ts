// What is bought, and what it costs today and later.
import { html } from 'hono/html';
import type { DiscountView, RecurringView, SummaryView } from '../../view.js';
import { CONTROLS } from '../controls.js';
import type { Copy } from '../copy/copy.js';
import { dayText, intervalText, type Money, moneyIn, percentText, spanText } from '../wording.js';
import { errorSlot, type Markup, section } from './fields.js';
import { itemLine, offerLine } from './items.js';

export function summaryMarkup(copy: Copy, summary: SummaryView | null): Markup {
  if (!summary) {
    return html`<div><h1>${copy.summary.setupTitle}</h1><p class="plan">${copy.summary.setupNote}</p></div>`;
  }
  const money = moneyIn(copy, summary.currency);
  const items = summary.items.map((item, index) => itemLine(copy, money, item, index));
  const offers = summary.offers.map((offer, index) => offerLine(copy, money, offer, index));
  return html`${headline(copy, money, summary)}
    <ul id="lines">${items}</ul>
    ${offers.length > 0 && section('extras', copy.summary.offers, html`<ul>${offers}</ul>`)}
    ${totals(copy, money, summary)}`;
}

export function shippingPrice(copy: Copy, money: Money, amountMinor: number): string {
  return amountMinor === 0 ? copy.summary.free : money(amountMinor);
}

function headline(copy: Copy, money: Money, { recurring, dueTodayMinor }: SummaryView): Markup {
  const start = recurring?.start;
  const title =
    start?.kind === 'trial' ? copy.plan.trial(spanText(copy, start.days, 'day')) : money(dueTodayMinor);
  const sentences = recurring ? planSentences(copy, money, recurring) : [];
  return html`<div id="headline">
    <p class="plan">${copy.summary.title}</p>
    <h1>${title}</h1>
    ${sentences.map((sentence) => html`<p class="plan">${sentence}</p>`)}
  </div>`;
}

function planSentences(copy: Copy, money: Money, { amountMinor, interval, start }: RecurringView): string[] {
  const price = money(amountMinor);
  const period = intervalText(copy, interval);
  if (start.kind === 'today') return [copy.plan.renews(price, period)];
  const day = dayText(copy, start.firstChargeOn);
  const later = copy.plan.startsOn(price, period, day);
  if (start.kind === 'trial') return [later];
  return [start.isProrated ? copy.plan.prorated(day) : copy.plan.notProrated(day), later];
}

function totals(copy: Copy, money: Money, summary: SummaryView): Markup {
  const { discount, shippingMinor, tax } = summary;
  const words = copy.summary;
  return html`<div id="totals">
    ${row('sum', words.subtotal, money(summary.subtotalMinor))}
    ${discount && discountRow(copy, money, discount)}
    ${summary.acceptsPromotionCode && !discount?.isRemovable && codeForm(copy)}
    ${shippingMinor !== null && row('postage', words.shipping, shippingPrice(copy, money, shippingMinor))}
    ${tax && row('levy', words.tax, tax.amountMinor === 'awaiting-address' ? words.awaitingAddress : money(tax.amountMinor))}
    ${row('due', words.dueToday, money(summary.dueTodayMinor))}
  </div>`;
}

function row(id: string, label: string | Markup, figure: string): Markup {
  return html`<div class="row" id="${id}"><span>${label}</span> <span class="figure">${figure}</span></div>`;
}

function discountRow(copy: Copy, money: Money, discount: DiscountView): Markup {
  const { summary } = copy;
  // The amount alone would not tell two coupons apart while nothing is due.
  const rate =
    discount.percentOff !== null &&
    html`<span class="quiet">−${percentText(copy, discount.percentOff)}</span>`;
  const remove = html`<button type="button" class="link" data-action="withdraw"
    aria-label="${summary.remove}: ${discount.label}">${summary.remove}</button>`;
  const label = html`<span class="tag written">${discount.label}</span> ${rate} ${discount.isRemovable && remove}`;
  return row('reduction', label, `−${money(discount.amountMinor)}`);
}

function codeForm({ summary }: Copy): Markup {
  return html`<form id="redeem">
    <div class="row">
      <input id="${CONTROLS.code}" placeholder="${summary.code}" aria-label="${summary.code}"
        aria-describedby="${CONTROLS.code}-error" autocomplete="off" spellcheck="false">
      <button class="small">${summary.apply}</button>
    </div>
    ${errorSlot(CONTROLS.code)}
  </form>`;
}
