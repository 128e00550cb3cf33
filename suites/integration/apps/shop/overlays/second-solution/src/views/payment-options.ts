// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isOpen, type Order } from '../orders/order.ts';
import { canPayWithAlipay } from '../payments/start.ts';
import { dateTime, type Html, html, price } from './html.ts';

export function paymentOptions(order: Order): Html {
  if (order.refundedFen > 0) return html`<p class="card">We have refunded ${price(order.refundedFen)}.</p>`;
  if (order.status !== 'awaiting_payment') return html``;
  const path = `/api/orders/${order.number}`;
  const refresh = html`<form data-api="POST ${path}/sync"><button class="quiet">Refresh status</button></form>`;
  if (!isOpen(order)) {
    return html`<section class="card"><p>The time to pay for this order is over.</p>${refresh}</section>`;
  }

  const alipayButton = html`
    <form data-alipay="${path}/alipay"><button>Pay with Alipay</button></form>
    <script type="module" src="/assets/alipay.js"></script>`;
  return html`
    <section class="card">
      <h2>Payment</h2>
      ${canPayWithAlipay(order) && alipayButton}
      ${refresh}
      <p>You can transfer ${price(order.totalFen)} to Cloud Ridge Tea, account 5719 0000 2468, quoting ${order.number}.</p>
      <p class="muted">We hold your tea until ${dateTime(order.expiresAt)}.</p>
    </section>`;
}
