import { parseWebUrl } from '../../../support/web-url.js';
import { attempt, outcomeOf } from '../../core/answer.js';
import type { HttpReply, HttpRequest } from '../../core/exchange.js';
import { type PayResult, pay, returnUrl } from '../buyer.js';
import { formParameters } from '../protocols/form.js';
import type { Simulation } from '../simulation.js';
import type { Trade } from '../trade.js';
import { requirePayable, requireTrade } from '../trade-book.js';
import { CASHIER_PATHS, cashierPage, errorPage, leftPage, paidPage } from './pages.js';

interface CashierAction {
  operation: string;
  act(simulation: Simulation, outTradeNo: string): PayResult;
  show(trade: Trade, simulation: Simulation): HttpReply;
}

const ACTIONS = new Map<string, CashierAction>([
  [`GET ${CASHIER_PATHS.show}`, { operation: 'cashier.show', act: findUnpaid, show: cashierPage }],
  [`POST ${CASHIER_PATHS.leave}`, { operation: 'cashier.leave', act: findUnpaid, show: letLeave }],
  [`POST ${CASHIER_PATHS.pay}`, { operation: 'cashier.pay', act: pay, show: sendBack }],
]);

/** Answers the cashier's buttons. Undefined when the request is for something else. */
export function serveCashier(simulation: Simulation, request: HttpRequest): HttpReply | undefined {
  const action = ACTIONS.get(`${request.verb} ${request.path}`);
  if (!action) return undefined;
  const params = formParameters(request);
  const subject = params.out_trade_no;
  const entry = simulation.core.journal.begin({
    kind: 'request',
    operation: action.operation,
    subject,
    params,
  });
  const result = action.act(simulation, subject ?? '');
  entry.outcome = outcomeOf(result);
  entry.applied = entry.outcome;
  return result.ok ? action.show(result.trade, simulation) : errorPage(result);
}

function findUnpaid({ trades }: Simulation, outTradeNo: string): PayResult {
  return attempt(() => {
    const trade = requireTrade(trades.byOutTradeNo(outTradeNo));
    requirePayable(trade);
    return { ok: true, trade };
  });
}

function letLeave(trade: Trade): HttpReply {
  const location = parseWebUrl(trade.quitUrl)?.href;
  return location === undefined ? leftPage(trade) : { status: 303, headers: { location }, body: '' };
}

function sendBack(trade: Trade, simulation: Simulation): HttpReply {
  const location = returnUrl(simulation, trade.outTradeNo);
  return location === undefined ? paidPage(trade) : { status: 303, headers: { location }, body: '' };
}
