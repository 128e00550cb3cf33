import type { RequestListener } from 'node:http';
import { exchangeHandler, type HttpReply, type HttpRequest } from '../core/exchange.js';
import { serveChallenge } from './pages/challenge.js';
import { CHALLENGE_PATH } from './payments/intents.js';
import { serveCall } from './server-call.js';
import type { Simulation } from './simulation.js';
import { MAX_FORM_KIB } from './wire/form.js';

/** Something for a buyer's browser. It needs no key, and faults never strike it. */
interface Page {
  pathPrefix: string;
  serve(simulation: Simulation, request: HttpRequest): HttpReply;
}

const PAGES: readonly Page[] = [{ pathPrefix: CHALLENGE_PATH, serve: serveChallenge }];

/** The public port: everything that a merchant's server or a buyer's browser may reach. */
export function publicRoutes(simulation: Simulation): RequestListener {
  return exchangeHandler(MAX_FORM_KIB * 1024, (exchange) => {
    const page = PAGES.find(({ pathPrefix }) => exchange.request.path.startsWith(pathPrefix));
    if (page) exchange.send(page.serve(simulation, exchange.request));
    else serveCall(simulation, exchange);
  });
}
