import type { RequestListener } from 'node:http';
import { type Exchange, exchangeHandler, type HttpRequest, textReply } from '../core/exchange.js';
import { OVER_RATION, Ration } from '../core/ration.js';
import { AGENT_PAGES } from './a2m/pages.js';
import { AGREEMENT_PAGES, signingPage } from './agreements/pages.js';
import { PAGE_SIGN } from './agreements/signing-methods.js';
import { BILL_PATH, serveBill } from './bills/download.js';
import { presentOrder } from './buyer.js';
import { cashierPage, errorPage } from './cashier/pages.js';
import { serveCashier } from './cashier/routes.js';
import { HOLD_PAGES } from './holds/pages.js';
import { isQueryMethod, METHODS } from './methods/table.js';
import { originOf } from './protocols/envelope.js';
import { FORM_GATEWAY_PATH, formEnvelope, formParameters } from './protocols/form.js';
import { V3_PREFIX, v3Envelope } from './protocols/v3.js';
import { serveCall } from './server-call.js';
import type { Fields } from './signing.js';
import type { Simulation } from './simulation.js';
import { serveWallet, showSheet } from './wallet/routes.js';

const MAX_BODY_KIB = 256;

const PRODUCT_PAGES = new Map([...HOLD_PAGES, ...AGREEMENT_PAGES, ...AGENT_PAGES]);

const REJECTIONS = {
  'body-too-large': textReply(
    413,
    `The request body is over the limit of ${MAX_BODY_KIB} KiB. Send less in one request.`,
  ),
  'not-found': textReply(
    404,
    `This Alipay simulator serves the form gateway at ${FORM_GATEWAY_PATH} and API v3 under ${V3_PREFIX}.`,
  ),
};

/** The public port: everything that a merchant's server or a buyer's browser may reach. */
export function publicRoutes(simulation: Simulation, isRationed = false): RequestListener {
  const ration = new Ration();
  return exchangeHandler(MAX_BODY_KIB * 1024, (exchange) => {
    const { request } = exchange;
    const form = request.path === FORM_GATEWAY_PATH ? formParameters(request) : undefined;
    if (!isRationed || isQuery(request, form) || ration.spend(request)) route(simulation, exchange, form);
    else exchange.send(OVER_RATION);
  });
}

function isQuery(request: HttpRequest, form: Fields | undefined): boolean {
  if (request.path.startsWith(V3_PREFIX)) return request.path.endsWith('/query');
  return isQueryMethod(form?.method ?? '');
}

/** Only a request to the form gateway has a `form`. */
function route(simulation: Simulation, exchange: Exchange, form: Fields | undefined): void {
  const { request } = exchange;
  if (request.body === undefined) {
    reject(simulation, exchange, 'body-too-large');
  } else if (form) {
    serveFormGateway(simulation, exchange, form);
  } else if (request.path === BILL_PATH) {
    serveBill(simulation, exchange);
  } else if (request.path.startsWith(V3_PREFIX)) {
    serveCall(simulation, v3Envelope(simulation.account, simulation.core.clock, request), exchange);
  } else {
    const reply =
      serveCashier(simulation, request) ??
      serveWallet(simulation, request) ??
      PRODUCT_PAGES.get(`${request.verb} ${request.path}`)?.(simulation, formParameters(request));
    if (reply) exchange.send(reply);
    else reject(simulation, exchange, 'not-found');
  }
}

function serveFormGateway(simulation: Simulation, exchange: Exchange, form: Fields): void {
  const envelope = formEnvelope(simulation.account, form, originOf(exchange.request));
  if (envelope.method === PAGE_SIGN) {
    exchange.send(signingPage(simulation, form));
    return;
  }
  const caller = METHODS.get(envelope.method)?.caller;
  if (caller === 'wallet' && exchange.request.verb === 'GET') {
    exchange.send(showSheet(simulation, { orderStr: exchange.request.query }));
    return;
  }
  if (caller !== 'browser') {
    serveCall(simulation, envelope, exchange);
    return;
  }
  const result = presentOrder(simulation, envelope);
  exchange.send(result.ok ? cashierPage(result.trade) : errorPage(result));
}

function reject({ core }: Simulation, exchange: Exchange, reason: keyof typeof REJECTIONS): void {
  const operation = `${exchange.request.verb} ${exchange.request.path}`;
  const entry = core.journal.begin({ kind: 'request', operation, subject: undefined, params: {} });
  entry.outcome = reason;
  exchange.send(REJECTIONS[reason]);
}
