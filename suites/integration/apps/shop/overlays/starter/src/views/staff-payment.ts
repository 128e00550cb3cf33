import type { Order } from '../orders/order.ts';
import { type Html, html, price } from './html.ts';

export function staffPayment(order: Order): Html {
  if (order.status === 'awaiting_payment') {
    return html`
      <form data-api="POST /api/staff/orders/${order.number}/bank-transfer">
        <label>Bank reference <input name="reference" maxlength="80" required></label>
        <button>Record bank transfer</button>
      </form>`;
  }
  if (order.paidFen === 0) return html`<p>Nothing was paid.</p>`;
  return html`<p>${price(order.paidFen)} paid. ${order.bankReference && `Bank reference: ${order.bankReference}`}</p>`;
}
