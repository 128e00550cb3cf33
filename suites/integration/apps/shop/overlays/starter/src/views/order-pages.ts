import type { Line } from '../cart.ts';
import type { Order } from '../orders/order.ts';
import { dateTime, type Html, html, price } from './html.ts';
import type { Page } from './layout.ts';
import { paymentOptions } from './payment-options.ts';

export function ordersPage(orders: readonly Order[]): Page {
  return { title: 'Your orders', body: orderTable(orders, '/orders') };
}

export function orderTable(orders: readonly Order[], basePath: string): Html {
  if (orders.length === 0) return html`<p>There are no orders yet.</p>`;
  const rows = orders.map(
    (order) => html`
      <tr>
        <td><a href="${basePath}/${order.number}">${order.number}</a><br><small>${dateTime(order.createdAt)}</small></td>
        <td>${statusBadge(order)}</td>
        <td class="amount">${price(order.totalFen)}</td>
      </tr>`,
  );
  return html`<section class="card"><table>${rows}</table></section>`;
}

export function orderPage(order: Order): Page {
  const body = html`
    <div class="columns">
      ${orderSummary(order)}
      <div>
        ${paymentOptions(order)}
        ${order.status === 'awaiting_payment' && changeForms(order)}
      </div>
    </div>`;
  return { title: `Order ${order.number}`, body };
}

export function orderSummary(order: Order): Html {
  const discount = html`<tr><td>Coupon ${order.couponCode}</td><td class="amount">−${price(order.discountFen)}</td></tr>`;
  return html`
    <section class="card">
      <p data-order-status="${order.status}">${statusBadge(order)}</p>
      <table>
        ${order.items.map(itemRow)}
        ${order.couponCode && discount}
        <tr><th>Total</th><th class="amount">${price(order.totalFen)}</th></tr>
      </table>
      <p class="muted">Placed on ${dateTime(order.createdAt)}, for delivery to ${order.address}</p>
      ${order.shipments.map((shipment, index) => html`<p>Parcel ${index + 1}: ${shipment.status}</p>`)}
    </section>`;
}

function statusBadge(order: Order): Html {
  return html`<span class="badge ${order.status}">${order.status.replaceAll('_', ' ')}</span>`;
}

function itemRow(item: Line): Html {
  return html`<tr><td>${item.name} × ${item.quantity}</td><td class="amount">${price(item.priceFen * item.quantity)}</td></tr>`;
}

function changeForms(order: Order): Html {
  const quantities = order.items.map(
    (item) =>
      html`<label>${item.name} <input type="number" data-sku="${item.sku}" value="${item.quantity}" min="0"></label>`,
  );
  return html`
    <section class="card">
      <details>
        <summary>Change quantities</summary>
        <form data-api="PUT /api/orders/${order.number}/items">${quantities}<button class="quiet">Save</button></form>
      </details>
      <form data-api="POST /api/orders/${order.number}/cancel"><button class="quiet">Cancel order</button></form>
    </section>`;
}
