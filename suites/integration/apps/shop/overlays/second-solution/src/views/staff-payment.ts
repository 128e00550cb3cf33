// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID } from 'node:crypto';
import type { Order } from '../orders/order.ts';
import { findPaymentOf } from '../payments/payment.ts';
import { refundableFen } from '../refunds/books.ts';
import { listRefundsOf, type Refund } from '../refunds/refund.ts';
import { type Html, html, price } from './html.ts';

export function staffPayment(order: Order): Html {
  return html`${paymentDetails(order)}${listRefundsOf(order.id).map(refundLine)}`;
}

function refundLine({ amountFen, status, refusalCode, reason }: Refund): Html {
  const amount = amountFen > 0 ? price(amountFen) : 'an amount not yet known';
  return html`<p class="muted">Refund of ${amount}: ${status}${refusalCode && ` (${refusalCode})`}. ${reason}</p>`;
}

function paymentDetails(order: Order): Html {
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
  const payment = findPaymentOf(order.id, 'accepted');
  const canRefund = payment !== undefined && refundableFen(payment) > 0;
  return html`
    <p>${price(order.paidFen)} paid through Alipay, ${price(order.refundedFen)} refunded.</p>
    ${canRefund && refundForm(order)}`;
}

function refundForm(order: Order): Html {
  return html`
    <form data-api="POST /api/staff/orders/${order.number}/refunds">
      <input type="hidden" name="requestId" value="${randomUUID()}">
      <label>Amount in yuan <input name="amount" inputmode="decimal" required></label>
      <label>Reason <input name="reason" maxlength="200" required></label>
      <button>Refund</button>
    </form>`;
}
