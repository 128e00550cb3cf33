// The lines of the order, and the extras on offer.
import { html } from 'hono/html';
import type { ItemView, OfferView, QuantityRange } from '../../view.js';
import type { Copy } from '../copy/copy.js';
import { intervalText, type Money } from '../wording.js';
import { attributes, errorSlot, type Markup } from './fields.js';

export function itemLine(copy: Copy, money: Money, item: ItemView, index: number): Markup {
  const action = `item-${index}`;
  return line(copy, money, item, action, item.range && stepper(copy, item, item.range, action));
}

export function offerLine(copy: Copy, money: Money, offer: OfferView, index: number): Markup {
  const action = `extra-${index}`;
  const word = offer.isAdded ? copy.summary.remove : copy.summary.add;
  const button = attributes({
    // Two ids, so that the second half of a double click does not undo the first.
    id: `${action}-${offer.isAdded ? 'remove' : 'add'}`,
    value: offer.isAdded ? 0 : Math.max(offer.quantity, 1),
    'data-action': action,
    'aria-label': `${word}: ${offer.name}`,
  });
  const controls = html`${offer.isAdded && offer.range && stepper(copy, offer, offer.range, action)}
    <button type="button" class="small"${button}>${word}</button>`;
  return line(copy, money, offer, action, controls);
}

function line(copy: Copy, money: Money, item: ItemView, action: string, controls: Markup | null): Markup {
  const facts = [`${copy.summary.quantity} ${item.quantity}`];
  if (item.quantity !== 1) facts.push(copy.summary.each(money(item.unitMinor)));
  return html`<li id="${action}-line">
    <div class="row">
      <div>
        <h3 class="written">${item.name}</h3>
        ${item.description !== null && html`<p class="quiet written">${item.description}</p>`}
        <p class="quiet">${facts.join(' · ')}</p>
      </div>
      <div class="figure">
        <b>${money(item.unitMinor * item.quantity)}</b>
        ${item.interval && html`<p class="quiet">${intervalText(copy, item.interval)}</p>`}
      </div>
    </div>
    ${controls && html`<div class="controls">${controls}</div>`}
    ${errorSlot(action)}
  </li>`;
}

function stepper({ summary }: Copy, item: ItemView, range: QuantityRange, action: string): Markup {
  const step = (value: number, label: string, sign: string): Markup => {
    const disabled = value < range.minimum || value > range.maximum;
    return html`<button type="button" data-action="${action}" aria-label="${label}: ${item.name}"
      ${attributes({ value, disabled })}>${sign}</button>`;
  };
  return html`<span class="stepper">
      ${step(item.quantity - 1, summary.fewer, '−')}
      <input type="number" id="${action}" data-action="${action}" value="${item.quantity}"
        min="${range.minimum}" max="${range.maximum}" aria-label="${summary.quantity}: ${item.name}"
        aria-describedby="${action}-hint ${action}-error">
      ${step(item.quantity + 1, summary.more, '+')}
    </span>
    <span class="quiet" id="${action}-hint">${summary.bounds(range.minimum, range.maximum)}</span>`;
}
