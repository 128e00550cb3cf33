import { type Request, Router } from 'express';
import { requireOwnOrder, requireStaff, requireUser } from '../access.ts';
import { cartLines } from '../cart.ts';
import { listCoupons, listProducts } from '../catalogue.ts';
import { getOrder, listOrdersOf, listRecentOrders } from '../orders/order.ts';
import { sendPage } from '../views/layout.ts';
import { orderPage, ordersPage } from '../views/order-pages.ts';
import { cartPage, cataloguePage, loginPage, registerPage } from '../views/shop-pages.ts';
import { staffCataloguePage, staffOrderPage, staffOrdersPage } from '../views/staff-pages.ts';

export const pageRoutes = Router();

pageRoutes.get('/', (_request, response) => {
  sendPage(response, cataloguePage(listProducts()));
});

pageRoutes.get('/login', (request, response) => {
  sendPage(response, loginPage(nextPath(request)));
});

pageRoutes.get('/register', (_request, response) => {
  sendPage(response, registerPage());
});

pageRoutes.get('/cart', (request, response) => {
  sendPage(response, cartPage(cartLines(requireUser(request).id)));
});

pageRoutes.get('/orders', (request, response) => {
  sendPage(response, ordersPage(listOrdersOf(requireUser(request).id)));
});

pageRoutes.get('/orders/:number', (request, response) => {
  sendPage(response, orderPage(requireOwnOrder(request)));
});

pageRoutes.get('/staff', (request, response) => {
  requireStaff(request);
  sendPage(response, staffOrdersPage(listRecentOrders()));
});

pageRoutes.get('/staff/orders/:number', (request, response) => {
  requireStaff(request);
  sendPage(response, staffOrderPage(getOrder(request.params.number)));
});

pageRoutes.get('/staff/catalogue', (request, response) => {
  requireStaff(request);
  sendPage(response, staffCataloguePage(listProducts(), listCoupons()));
});

// Only a path on this site, so that a login link cannot lead anywhere else.
function nextPath(request: Request): string {
  const { next } = request.query;
  return typeof next === 'string' && /^\/\w/.test(next) ? next : '/';
}
