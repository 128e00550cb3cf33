import { type Line, subtotalFen } from '../cart.ts';
import type { Product } from '../catalogue.ts';
import { type Html, html, price } from './html.ts';
import type { Page } from './layout.ts';

export function cataloguePage(products: readonly Product[]): Page {
  return {
    title: 'This season’s teas',
    body: html`<div class="products">${products.map(productCard)}</div>`,
  };
}

function productCard(product: Product): Html {
  return html`
    <article class="card">
      <h2>${product.name}</h2>
      <p class="muted">${product.description}</p>
      <form class="row" data-api="POST /api/cart" data-next="/cart">
        <strong>${price(product.priceFen)}</strong>
        <input type="hidden" name="sku" value="${product.sku}">
        <input type="number" name="quantity" value="1" min="1" max="${product.stock}" aria-label="Quantity">
        ${product.stock > 0 ? html`<button>Add to cart</button>` : html`<button disabled>Sold out</button>`}
      </form>
    </article>`;
}

export function cartPage(lines: readonly Line[]): Page {
  if (lines.length === 0) {
    return { title: 'Your cart', body: html`<p>Your cart is empty. <a href="/">Choose some tea.</a></p>` };
  }
  const body = html`
    <div class="columns">
      <section class="card">
        <table>
          ${lines.map(cartRow)}
          <tr><th colspan="2">Subtotal</th><th class="amount">${price(subtotalFen(lines))}</th></tr>
        </table>
      </section>
      <form class="card" data-api="POST /api/orders" data-next="/orders/:number">
        <label>Delivery address <textarea name="address" rows="3" maxlength="300" required></textarea></label>
        <label>Coupon code <input name="couponCode"></label>
        <button>Place order</button>
      </form>
    </div>`;
  return { title: 'Your cart', body };
}

function cartRow(line: Line): Html {
  return html`
    <tr>
      <td>${line.name} × ${line.quantity}</td>
      <td>
        <form data-api="DELETE /api/cart/${encodeURIComponent(line.sku)}"><button class="link">Remove</button></form>
      </td>
      <td class="amount">${price(line.priceFen * line.quantity)}</td>
    </tr>`;
}

export function loginPage(nextPath: string): Page {
  const body = html`
    <form class="card narrow" data-api="POST /api/login" data-next="${nextPath}">
      <label>Email <input type="email" name="email" autocomplete="username" required></label>
      <label>Password <input type="password" name="password" autocomplete="current-password" required></label>
      <button>Log in</button>
    </form>`;
  return { title: 'Welcome back', body };
}

export function registerPage(): Page {
  const body = html`
    <form class="card narrow" data-api="POST /api/register" data-next="/">
      <label>Name <input name="name" autocomplete="name" required></label>
      <label>Email <input type="email" name="email" autocomplete="username" required></label>
      <label>Password <input type="password" name="password" autocomplete="new-password" minlength="8" required></label>
      <button>Create account</button>
    </form>`;
  return { title: 'Create an account', body };
}
