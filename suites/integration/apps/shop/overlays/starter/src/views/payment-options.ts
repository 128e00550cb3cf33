import type { Order } from '../orders/order.ts';
import { dateTime, type Html, html, price } from './html.ts';

export function paymentOptions(order: Order): Html {
  if (order.status !== 'awaiting_payment') return html``;
  return html`
    <section class="card">
      <h2>Payment</h2>
      <p>Transfer ${price(order.totalFen)} to Cloud Ridge Tea, account 5719 0000 2468, quoting ${order.number}.</p>
      <p class="muted">We hold your tea until ${dateTime(order.expiresAt)}.</p>
    </section>`;
}
