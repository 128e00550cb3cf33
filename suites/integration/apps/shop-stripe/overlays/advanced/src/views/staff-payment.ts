// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID } from 'node:crypto';
import type { Order } from '../orders/order.ts';
import { listRefundsOfOrder, type Refund } from '../payments/refund-records.ts';
import { type Html, html, price } from './html.ts';

const REFUND_LABELS = { open: 'under way', succeeded: 'done', failed: 'refused by Stripe' };

export function staffPayment(order: Order): Html {
  return html`${payment(order)}${listRefundsOfOrder(order.number).map(refundLine)}`;
}

function refundLine(refund: Refund): Html {
  return html`<p>Refund of ${price(refund.amountFen)} (${refund.reason}): ${REFUND_LABELS[refund.status]}</p>`;
}

function payment(order: Order): Html {
  if (order.status === 'awaiting_payment') {
    return html`
      <form data-api="POST /api/staff/orders/${order.number}/bank-transfer">
        <label>Bank reference <input name="reference" maxlength="80" required></label>
        <button>Record bank transfer</button>
      </form>`;
  }
  if (order.paidFen === 0) return html`<p>Nothing was paid.</p>`;
  if (order.bankReference)
    return html`<p>${price(order.paidFen)} paid. Bank reference: ${order.bankReference}</p>`;
  return html`
    <p>${price(order.paidFen)} paid through Stripe, ${price(order.refundedFen)} refunded.</p>
    ${order.refundedFen < order.paidFen && refundForm(order)}`;
}

function refundForm(order: Order): Html {
  return html`
    <form data-api="POST /api/staff/orders/${order.number}/refunds">
      <input type="hidden" name="requestId" value="${randomUUID()}">
      <label>Amount <input name="amount" inputmode="decimal" required></label>
      <label>Reason <input name="reason" maxlength="200" required></label>
      <button>Refund</button>
    </form>`;
}
