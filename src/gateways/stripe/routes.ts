import type { RequestListener } from 'node:http';
import { messageOf } from '../../support/errors.js';
import {
  type Exchange,
  exchangeHandler,
  type HttpReply,
  type HttpRequest,
  textReply,
} from '../core/exchange.js';
import { OVER_RATION, Ration } from '../core/ration.js';
import { CHECKOUT_PATH } from './checkout/visit.js';
import { findVisit } from './checkout/visits.js';
import { serveChallenge } from './pages/challenge.js';
import { CHALLENGE_PATH } from './payments/intents.js';
import { serveCall } from './server-call.js';
import type { Simulation } from './simulation.js';
import { MAX_FORM_KIB } from './wire/form.js';
import { CURRENT_VERSION } from './wire/version-name.js';

/** Something for a buyer's browser. It needs no key, and faults never strike it. */
interface Page {
  pathPrefix: string;
  serve(simulation: Simulation, request: HttpRequest): HttpReply | Promise<HttpReply>;
}

const PAGES: readonly Page[] = [
  { pathPrefix: CHALLENGE_PATH, serve: serveChallenge },
  { pathPrefix: CHECKOUT_PATH, serve: serveCheckout },
  { pathPrefix: '/v3/', serve: serveStripeJs },
  { pathPrefix: '/stripe.js', serve: serveStripeJs },
];

/** The public port: everything that a merchant's server or a buyer's browser may reach. */
export function publicRoutes(simulation: Simulation, isRationed = false): RequestListener {
  const handle = (exchange: Exchange): void => {
    const page = PAGES.find(({ pathPrefix }) => exchange.request.path.startsWith(pathPrefix));
    if (page) void servePage(page, simulation, exchange.request).then(exchange.send);
    else serveCall(simulation, exchange);
  };
  // With any other key, even a GET may open an account.
  const isQuery = ({ verb, headers }: HttpRequest): boolean =>
    verb === 'GET' && headers.authorization === `Bearer ${simulation.accounts.secretKey}`;
  const ration = new Ration();
  return exchangeHandler(MAX_FORM_KIB * 1024, (exchange) => {
    if (!isRationed || isQuery(exchange.request) || ration.spend(exchange.request)) handle(exchange);
    else exchange.send(OVER_RATION);
  });
}

/** Never rejects, since nothing further up would catch it. */
async function servePage(page: Page, simulation: Simulation, request: HttpRequest): Promise<HttpReply> {
  try {
    return await page.serve(simulation, request);
  } catch (error) {
    return textReply(500, `The simulator's page failed, which is a bug: ${messageOf(error)}`);
  }
}

async function serveCheckout(simulation: Simulation, request: HttpRequest): Promise<HttpReply> {
  // Loaded on the first visit, so that a simulator without buyers starts quickly.
  const { serveVisit } = await import('./checkout/page/serve.js');
  return serveVisit(findVisit(simulation, request.path.slice(CHECKOUT_PATH.length)), request);
}

async function serveStripeJs(): Promise<HttpReply> {
  const { stripeJs } = await import('./checkout/page/browser/stripe-js.js');
  const [, release = ''] = CURRENT_VERSION.split('.');
  const headers = { 'content-type': 'text/javascript; charset=utf-8', 'access-control-allow-origin': '*' };
  return { status: 200, headers, body: stripeJs(CHECKOUT_PATH, release) };
}
