import { parseWebUrl } from '../../support/web-url.js';
import { attempt, outcomeOf, type Refusal, Refused } from '../core/answer.js';
import { requireMethod } from './methods/table.js';
import { commonFields } from './notification-fields.js';
import { type Envelope, unseal } from './protocols/envelope.js';
import { FORM_GATEWAY_PATH, formEnvelope } from './protocols/form.js';
import { decodeForm } from './protocols/form-encoding.js';
import { journalRequest } from './server-call.js';
import { withSignature } from './signing.js';
import type { Simulation } from './simulation.js';
import { formatBeijingTime } from './time.js';
import type { Trade } from './trade.js';
import { requireTrade } from './trade-book.js';
import type { CodeBehaviour } from './wallet/codes.js';
import {
  answerWallet,
  openWallet,
  type WalletAnswer,
  type WalletOutcome,
  type WalletRequest,
  type WalletView,
} from './wallet/wallet.js';

/** A merchant's payment link, or its form's action and fields. */
export interface CashierRequest {
  url: string;
  form?: Record<string, string>;
}

export interface PayOptions {
  /** An Alipay-side coupon, which puts buyer_pay_amount and receipt_amount below total_amount. */
  discountMinor?: number;
}

export interface PaymentCodeOptions {
  /** Default `pays`. */
  behaviour?: CodeBehaviour;
  buyer?: string;
}

export interface BuyerIdentity {
  userId: string;
  openId: string;
}

export type PayResult = { ok: true; trade: Trade } | Refusal;
export type CashierResult = { ok: true; trade: Trade } | (Refusal & { outTradeNo?: string });

export interface Buyer {
  /** What a browser presenting the merchant's link or form does. The trade comes into being here. */
  openCashier(request: CashierRequest): CashierResult;
  pay(outTradeNo: string, options?: PayOptions): PayResult;
  /** The signed return URL, even for an unpaid trade. Undefined without a trade or a usable return_url. */
  returnUrl(outTradeNo: string): string | undefined;
  /** Opens an order string, a link, a trade number or a QR code in the wallet, and says what it asks. */
  openWallet(request: WalletRequest): WalletView;
  /** Opens it likewise, agrees or cancels, and returns what the client would be told. */
  answerWallet(request: WalletRequest, answer?: WalletAnswer): WalletOutcome;
  /** A code for `alipay.trade.pay`. After one that needs a password, `pay` confirms the trade. */
  paymentCode(options?: PaymentCodeOptions): string;
  /** What `my.getAuthCode` gives this buyer. Any name makes a buyer; none means the usual one. */
  authCode(buyer?: string): string;
  identity(buyer?: string): BuyerIdentity;
}

export function createBuyer(simulation: Simulation): Buyer {
  const { account } = simulation;
  return {
    openCashier: (request) => openCashier(simulation, request),
    pay: (outTradeNo, options) => pay(simulation, outTradeNo, options),
    returnUrl: (outTradeNo) => returnUrl(simulation, outTradeNo),
    openWallet: (request) => openWallet(simulation, request),
    answerWallet: (request, answer) => answerWallet(simulation, request, answer),
    paymentCode: ({ behaviour = 'pays', buyer } = {}) =>
      account.codes.issuePaymentCode({ buyerId: account.buyerNamed(buyer), behaviour }),
    authCode: (buyer) => account.codes.issueAuthCode(account.buyerNamed(buyer)),
    identity(buyer) {
      const userId = account.buyerNamed(buyer);
      return { userId, openId: account.openIdOf(userId) };
    },
  };
}

/** The one way into the cashier, for real browsers and for `openCashier` alike. */
export function presentOrder(simulation: Simulation, envelope: Envelope): CashierResult {
  const entry = journalRequest(simulation, envelope);
  const result = attempt(() => {
    const method = requireMethod(envelope.method);
    if (method.caller !== 'browser') {
      throw new Refused('isv.invalid-method', `${envelope.method} is a server call and has no cashier.`);
    }
    return { ok: true, trade: structuredClone(method.open(unseal(envelope, method), simulation)) };
  });
  entry.outcome = outcomeOf(result);
  entry.applied = entry.outcome;
  if (result.ok) return result;
  entry.detail = result.message;
  return { ...result, outTradeNo: entry.subject };
}

function openCashier(simulation: Simulation, request: CashierRequest): CashierResult {
  // The host is not compared, because the merchant may know this gateway by a forwarded address.
  const url = parseWebUrl(request.url);
  if (url?.pathname !== FORM_GATEWAY_PATH) {
    const message = `The payment link or form must lead to ALIPAY_GATEWAY_URL, which ends in ${FORM_GATEWAY_PATH}.`;
    return { ok: false, code: 'not-found', message };
  }
  const parameters = { ...decodeForm(url.search), ...request.form };
  return presentOrder(simulation, formEnvelope(simulation.account, parameters));
}

export function pay({ trades }: Simulation, outTradeNo: string, options: PayOptions = {}): PayResult {
  return attempt(() => {
    const trade = requireTrade(trades.byOutTradeNo(outTradeNo));
    trades.pay(trade, options.discountMinor ?? 0);
    return { ok: true, trade: structuredClone(trade) };
  });
}

export function returnUrl({ account, core, trades }: Simulation, outTradeNo: string): string | undefined {
  const trade = trades.byOutTradeNo(outTradeNo);
  const url = parseWebUrl(trade?.returnUrl);
  if (!trade || !url) return undefined;
  const fields = {
    ...commonFields(account, trade),
    method: `${trade.method}.return`,
    timestamp: formatBeijingTime(core.clock.now()),
  };
  const signedQuery = new URLSearchParams(withSignature(account.keys, fields, 'valid'));
  // The merchant's own query stays as written, and outside the signature.
  url.search = url.search === '' ? `${signedQuery}` : `${url.search}&${signedQuery}`;
  return url.href;
}
