import { type HttpReply, type HttpRequest, textReply } from '../../core/exchange.js';
import { formParameters } from '../protocols/form.js';
import type { Fields } from '../signing.js';
import type { Simulation } from '../simulation.js';
import { APP_BRIDGE, MINI_PROGRAM_BRIDGE, SHEET_SCRIPT, WALLET_PATHS } from './bridges.js';
import { CODE_BEHAVIOURS } from './codes.js';
import { answeredPage, homePage, refusedPage, sheetPage } from './pages.js';
import { QR_PREFIX } from './qr-codes.js';
import { answerWallet, CANCEL, present, type WalletRequest } from './wallet.js';

type Route = (simulation: Simulation, parameters: Fields) => HttpReply;

// The bridges run in the merchant's pages, which have another origin.
const OPEN_HEADERS = { 'access-control-allow-origin': '*', 'cache-control': 'no-store' };

const ROUTES = new Map<string, Route>([
  [`GET ${WALLET_PATHS.appBridge}`, () => script(APP_BRIDGE)],
  [`GET ${WALLET_PATHS.miniProgramBridge}`, () => script(MINI_PROGRAM_BRIDGE)],
  [`GET ${WALLET_PATHS.sheetScript}`, () => script(SHEET_SCRIPT)],
  [`GET ${WALLET_PATHS.sheet}`, showSheet],
  [`POST ${WALLET_PATHS.sheet}`, answerSheet],
  [`GET ${WALLET_PATHS.home}`, (simulation) => showHome(simulation)],
  [`POST ${WALLET_PATHS.home}`, withPaymentCode(showHome)],
  [`POST ${WALLET_PATHS.paymentCode}`, withPaymentCode((_simulation, code) => json({ code }))],
  [
    `POST ${WALLET_PATHS.authCode}`,
    ({ account }, { buyer }) => json({ authCode: account.codes.issueAuthCode(account.buyerNamed(buyer)) }),
  ],
]);

/** Answers for the buyer's phone. Undefined when the request is for something else. */
export function serveWallet(simulation: Simulation, request: HttpRequest): HttpReply | undefined {
  const { verb, path } = request;
  if (verb === 'GET' && path.startsWith(QR_PREFIX)) return showSheet(simulation, { qrCode: path });
  return ROUTES.get(`${verb} ${path}`)?.(simulation, formParameters(request));
}

export function showSheet(simulation: Simulation, parameters: Fields): HttpReply {
  const presentation = present(simulation, requestIn(parameters));
  if (!presentation.ok) return refusedPage(presentation);
  const { choice: _choice, resultCode: _resultCode, ...request } = parameters;
  return sheetPage(presentation.prompt, request);
}

function answerSheet(simulation: Simulation, parameters: Fields): HttpReply {
  const answer = { choice: parameters.choice || undefined, resultCode: parameters.resultCode || undefined };
  const outcome = answerWallet(simulation, requestIn(parameters), answer);
  return outcome.ok ? answeredPage(answer.choice !== CANCEL, outcome.client) : refusedPage(outcome);
}

function requestIn({ qrCode, tradeNO, buyer, orderStr = '' }: Fields): WalletRequest {
  if (qrCode !== undefined) return { qrCode };
  return tradeNO === undefined ? { orderString: orderStr } : { tradeNo: tradeNO, buyer };
}

function showHome({ trades }: Simulation, code?: string): HttpReply {
  return homePage(trades.waitingForPassword(), code);
}

function withPaymentCode(show: (simulation: Simulation, code: string) => HttpReply): Route {
  return (simulation, parameters) => {
    const { account } = simulation;
    const behaviour = CODE_BEHAVIOURS.find((known) => known === (parameters.behaviour ?? 'pays'));
    if (!behaviour) return textReply(400, `behaviour must be one of: ${CODE_BEHAVIOURS.join(', ')}.`);
    return show(
      simulation,
      account.codes.issuePaymentCode({ buyerId: account.buyerNamed(parameters.buyer), behaviour }),
    );
  };
}

function script(body: string): HttpReply {
  return {
    status: 200,
    headers: { ...OPEN_HEADERS, 'content-type': 'text/javascript; charset=utf-8' },
    body,
  };
}

function json(value: Fields): HttpReply {
  return {
    status: 200,
    headers: { ...OPEN_HEADERS, 'content-type': 'application/json' },
    body: JSON.stringify(value),
  };
}
