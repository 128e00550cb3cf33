// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Order } from '../orders/order.ts';
import { findLiveAttempt } from '../payments/attempts.ts';
import { dateTime, type Html, html, price } from './html.ts';

export function paymentOptions(order: Order): Html {
  if (order.refundedFen > 0) return html`<p class="card">We have refunded ${price(order.refundedFen)}.</p>`;
  if (order.status !== 'awaiting_payment') return html``;
  if (findLiveAttempt(order.number)?.status === 'processing') {
    return html`<p class="card">Your payment is on its way. We will pack your tea when it arrives.</p>`;
  }
  const path = `/api/orders/${order.number}`;
  return html`
    <section class="card">
      <h2>Payment</h2>
      <form data-checkout="${path}/stripe"><button>Pay with Stripe</button></form>
      <script type="module" src="/assets/checkout.js"></script>
      <form data-api="POST ${path}/sync"><button class="quiet">Refresh status</button></form>
      <p>Or transfer ${price(order.totalFen)} to Cloud Ridge Tea, account 5719 0000 2468, quoting ${order.number}.</p>
      <p class="muted">We hold your tea until ${dateTime(order.expiresAt)}.</p>
    </section>`;
}
