import { attempt, outcomeOf, type Refusal, Refused } from '../../core/answer.js';
import { signAsAlipay } from '../signing.js';
import type { Simulation } from '../simulation.js';
import type { Trade } from '../trade.js';
import { requirePayable, requireTrade } from '../trade-book.js';
import { paymentPrompt } from './payment-prompt.js';
import { type Presentation, presentSigned, signedParameters } from './present.js';
import type { Prompt } from './prompt.js';

/** What a client hands to the wallet. `orderString` may also be a link that carries one. */
export type WalletRequest =
  | { orderString: string }
  /** With `buyer`, a name, the trade must be that buyer's. The usual buyer's name is empty. */
  | { tradeNo: string; buyer?: string }
  | { qrCode: string };

export interface WalletAnswer {
  /** `cancel`, or one of the prompt's choices. Default: the first choice. */
  choice?: string;
  /** The code that the client gets, whatever really happened. Default: the true one. */
  resultCode?: string;
}

/** What the wallet tells the client that called it. */
export interface ClientResult {
  resultStatus: string;
  /** JSON text, or empty. */
  result: string;
  memo: string;
}

export type WalletView =
  | { ok: true; method: string; subject: string; title: string; amountMinor?: number; choices: string[] }
  | Refusal;
export type WalletOutcome = { ok: true; subject: string; client: ClientResult } | Refusal;

export const CANCEL = 'cancel';

export const CLIENT_CODES: Readonly<Record<string, string>> = {
  9000: 'finished',
  8000: 'still processing',
  6004: 'result unknown',
  4000: 'failed',
  5000: 'duplicate request',
  6001: 'cancelled by the user',
  6002: 'network error',
  7000: 'agreement signed',
  7001: 'signing result unknown',
  7002: 'signing failed',
};

/** What happens when the wallet opens. An order string or a QR code gets its trade here. */
export function present(simulation: Simulation, request: WalletRequest): Presentation {
  if ('orderString' in request) return presentSigned(simulation, signedParameters(request.orderString));
  const { core, trades, qrCodes } = simulation;
  const isScan = 'qrCode' in request;
  const order = isScan ? qrCodes.find(request.qrCode)?.order : trades.byTradeNo(request.tradeNo);
  const operation = isScan ? 'wallet.scan' : 'wallet.open';
  const entry = core.journal.begin({
    kind: 'request',
    operation,
    subject: order?.outTradeNo,
    params: { ...request },
  });
  const result: Presentation = attempt(() => {
    const trade = isScan ? trades.open(qrCodes.scan(request.qrCode)) : findCreated(simulation, request);
    return { ok: true, method: trade.method, prompt: paymentPrompt(simulation, trade) };
  });
  entry.outcome = outcomeOf(result);
  entry.applied = entry.outcome;
  if (!result.ok) entry.detail = result.message;
  return result;
}

export function openWallet(simulation: Simulation, request: WalletRequest): WalletView {
  const presentation = present(simulation, request);
  if (!presentation.ok) return presentation;
  const { subject, title, amountMinor, choices } = presentation.prompt;
  return {
    ok: true,
    method: presentation.method,
    subject,
    title,
    amountMinor,
    choices: choices.map(({ id }) => id),
  };
}

/** Opens the wallet, and answers what it asks. */
export function answerWallet(
  simulation: Simulation,
  request: WalletRequest,
  answer: WalletAnswer = {},
): WalletOutcome {
  const presentation = present(simulation, request);
  if (!presentation.ok) return presentation;
  const { method, prompt } = presentation;
  const { subject, choices, successCode = '9000' } = prompt;
  const { choice = choices[0].id, resultCode } = answer;
  const params = { choice, resultCode };
  const entry = simulation.core.journal.begin({
    kind: 'request',
    operation: 'wallet.answer',
    subject,
    params,
  });
  const outcome: WalletOutcome = attempt(() => {
    const hasAgreed = choice !== CANCEL;
    if (hasAgreed) choose(prompt, choice);
    const resultStatus = resultCode ?? (hasAgreed ? successCode : '6001');
    const result = resultStatus === successCode ? signedResult(simulation, method, prompt, hasAgreed) : '';
    const memo = Object.hasOwn(CLIENT_CODES, resultStatus) ? `${CLIENT_CODES[resultStatus]}` : '';
    return { ok: true, subject, client: { resultStatus, result, memo } };
  });
  entry.outcome = outcomeOf(outcome);
  entry.applied = entry.outcome;
  return outcome;
}

function findCreated({ account, trades }: Simulation, request: { tradeNo: string; buyer?: string }): Trade {
  const trade = requireTrade(trades.byTradeNo(request.tradeNo));
  requirePayable(trade);
  if (
    request.buyer !== undefined &&
    account.buyerNamed(request.buyer) !== (trade.buyerId ?? account.buyerId)
  ) {
    throw new Refused('ACQ.TRADE_BUYER_NOT_MATCH', 'This trade was created for another buyer.');
  }
  return trade;
}

function choose({ choices }: Prompt, id: string): void {
  const choice = choices.find((candidate) => candidate.id === id);
  if (!choice) {
    const ids = [...choices.map((candidate) => candidate.id), CANCEL];
    throw new Refused('unknown-choice', `The choice must be one of: ${ids.join(', ')}.`);
  }
  choice.act();
}

/** A success that is not true is one that the client made up, so Alipay's key has not signed it. */
function signedResult({ account }: Simulation, method: string, prompt: Prompt, isTrue: boolean): string {
  const node = JSON.stringify({ code: '10000', msg: 'Success', ...prompt.resultFields?.() });
  const signature = signAsAlipay(account.keys, node, isTrue ? 'valid' : 'wrong-key');
  return `{"${method.replaceAll('.', '_')}_response":${node},"sign":"${signature}","sign_type":"RSA2"}`;
}
