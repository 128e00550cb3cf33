import type { Coupon, Product } from '../catalogue.ts';
import type { Order } from '../orders/order.ts';
import { type Html, html, price } from './html.ts';
import type { Page } from './layout.ts';
import { orderSummary, orderTable } from './order-pages.ts';
import { staffPayment } from './staff-payment.ts';

export function staffOrdersPage(orders: readonly Order[]): Page {
  const body = html`
    <form class="row" data-api="POST /api/staff/jobs/run">
      <a href="/staff/catalogue">Products and coupons</a>
      <button class="quiet">Run scheduled jobs</button>
    </form>
    ${orderTable(orders, '/staff/orders')}`;
  return { title: 'Recent orders', body };
}

export function staffOrderPage(order: Order): Page {
  const body = html`
    <div class="columns">
      ${orderSummary(order)}
      <div>
        <section class="card"><h2>Payment</h2>${staffPayment(order)}</section>
        <section class="card"><h2>Shipping</h2>${shippingForms(order)}</section>
      </div>
    </div>`;
  return { title: `Order ${order.number}`, body };
}

function shippingForms(order: Order): Html {
  const path = `/api/staff/orders/${order.number}`;
  const dispatch = html`<form data-api="POST ${path}/dispatch"><button>Dispatch</button></form>`;
  const replace = html`<form data-api="POST ${path}/replacement"><button class="quiet">Queue a replacement</button></form>`;
  const withdraw = html`<form data-api="DELETE ${path}/replacement"><button class="quiet">Withdraw</button></form>`;

  const isQueued = order.shipments.some((shipment) => shipment.status === 'queued');
  if (order.status === 'shipped') return isQueued ? html`${dispatch}${withdraw}` : replace;
  return isQueued ? dispatch : html`<p>There is nothing to send.</p>`;
}

export function staffCataloguePage(products: readonly Product[], coupons: readonly Coupon[]): Page {
  const body = html`
    <div class="columns">
      <section class="card"><h2>Products</h2><table>${products.map(productRow)}</table></section>
      <form class="card" data-api="POST /api/staff/products">
        <label>SKU <input name="sku" maxlength="64" required></label>
        <label>Name <input name="name" maxlength="80" required></label>
        <label>Description <input name="description" maxlength="300"></label>
        <label>Price in fen <input type="number" name="priceFen" min="1" required></label>
        <label>Stock <input type="number" name="stock" min="0" required></label>
        <button>Add product</button>
      </form>
      <section class="card"><h2>Coupons</h2><table>${coupons.map(couponRow)}</table></section>
      <form class="card" data-api="POST /api/staff/coupons">
        <label>Code <input name="code" maxlength="64" required></label>
        <label>Percent off <input type="number" name="percentOff" min="1" max="99" required></label>
        <label>Most uses <input type="number" name="maxUses" min="1"></label>
        <button>Add coupon</button>
      </form>
    </div>`;
  return { title: 'Products and coupons', body };
}

function productRow({ name, stock, priceFen }: Product): Html {
  return html`<tr><td>${name}</td><td>${stock} left</td><td class="amount">${price(priceFen)}</td></tr>`;
}

function couponRow({ code, percentOff, uses }: Coupon): Html {
  return html`<tr><td>${code}</td><td>${percentOff}% off</td><td class="amount">${uses} used</td></tr>`;
}
