// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Order } from '../orders/order.ts';
import { dateTime, type Html, html, price } from './html.ts';

export function paymentOptions(order: Order): Html {
  if (order.status !== 'awaiting_payment') return html``;
  return html`
    <section class="card">
      <h2>Payment</h2>
      <form data-checkout="/api/orders/${order.number}/stripe"><button>Pay with Stripe</button></form>
      <script type="module" src="/assets/checkout.js"></script>
      <p>Or transfer ${price(order.totalFen)} to Cloud Ridge Tea, account 5719 0000 2468, quoting ${order.number}.</p>
      <p class="muted">We hold your tea until ${dateTime(order.expiresAt)}.</p>
    </section>`;
}
