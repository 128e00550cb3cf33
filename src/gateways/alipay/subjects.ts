import type { AgentPaymentBook } from './a2m/payment-book.js';
import type { AgreementBook } from './agreements/agreement-book.js';
import type { HoldBook } from './holds/hold-book.js';

export interface OwnerParts {
  holds: HoldBook;
  agreements: AgreementBook;
  agentPayments: AgentPaymentBook;
}

type Values = Record<string, unknown>;

/**
 * Finds the hold, agreement or agent payment that a request concerns, whichever of its ids it uses.
 * It never refuses, because bad requests are journalled too.
 */
export class Subjects {
  /** By out_trade_no. Noted on arrival, so that the query after a charge that was never applied counts too. */
  readonly #tradeOwners = new Map<string, string>();
  readonly #parts: OwnerParts;

  constructor(parts: OwnerParts) {
    this.#parts = parts;
  }

  /** `outTradeNo` is that of the trade which the request names, and is the subject if nothing owns it. */
  of(method: string, values: Values, outTradeNo: string | undefined): string | undefined {
    const owner = this.#owner(method, values);
    if (outTradeNo === undefined) return owner;
    if (owner !== undefined && method === 'alipay.trade.pay') this.#tradeOwners.set(outTradeNo, owner);
    return owner ?? this.#tradeOwners.get(outTradeNo) ?? outTradeNo;
  }

  #owner(method: string, values: Values): string | undefined {
    const { holds, agreements, agentPayments } = this.#parts;
    const hold = holds.byAuthNo(text(values.auth_no) ?? '');
    if (method.startsWith('alipay.fund.auth.')) return hold?.outOrderNo ?? text(values.out_order_no);
    if (method.startsWith('alipay.user.agreement.')) {
      const agreement = agreements.byAgreementNo(text(values.agreement_no) ?? '');
      return agreement?.externalAgreementNo ?? text(values.external_agreement_no);
    }
    if (method.startsWith('alipay.aipay.')) {
      const byTradeNo = agentPayments.byTradeNo(text(values.trade_no) ?? '');
      return (byTradeNo ?? agentPayments.byProof(text(values.payment_proof) ?? ''))?.subject;
    }
    if (method !== 'alipay.trade.pay') return undefined;
    const agreementNo = text((values.agreement_params as Values | null | undefined)?.agreement_no);
    return hold?.outOrderNo ?? agreements.byAgreementNo(agreementNo ?? '')?.externalAgreementNo;
  }
}

function text(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}
