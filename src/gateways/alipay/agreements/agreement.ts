/** `REQUESTED` (shown to the buyer, not signed) is the simulator's own, and never appears on the wire. */
export type AgreementStatus = 'REQUESTED' | 'TEMP' | 'NORMAL' | 'UNSIGN';

export const AGREEMENT_TOPICS = ['sign', 'unsign'] as const;
export type AgreementTopic = (typeof AGREEMENT_TOPICS)[number];

export const AGREEMENT_PRODUCT_CODES: readonly string[] = ['GENERAL_WITHHOLDING', 'CYCLE_PAY_AUTH'];

/** `pending` answers 10003 and `accepted` 10000; in both the trade waits to be settled. */
export const CHARGE_OUTCOMES = ['paid', 'pending', 'accepted', 'declined'] as const;
export type ChargeOutcome = (typeof CHARGE_OUTCOMES)[number];

/** Dates are `yyyy-MM-dd` in Beijing time; amounts are fen. */
export interface PeriodRule {
  periodType: 'DAY' | 'MONTH';
  period: number;
  firstDueDate: string;
  singleLimitMinor: number;
  totalLimitMinor: number | undefined;
  countLimit: number | undefined;
}

export interface AgreementRequest {
  externalAgreementNo: string;
  method: string;
  productCode: string;
  personalProductCode: string;
  signScene: string;
  rule: PeriodRule;
  notifyUrl: string | undefined;
  returnUrl: string | undefined;
  /** For pay-and-sign: the trade that must be paid before the buyer can sign. */
  outTradeNo: string | undefined;
}

export interface AgreementCharge {
  outTradeNo: string;
  amountMinor: number;
  status: 'pending' | 'paid' | 'failed';
}

export interface Agreement extends AgreementRequest {
  agreementNo: string;
  status: AgreementStatus;
  nextDueDate: string;
  /** The charges that became trades, oldest first. Refused ones are only in the journal. */
  charges: AgreementCharge[];
  /** What the buyer's account does with the next charges. */
  chargeOutcome: ChargeOutcome;
  signedAt?: number;
  unsignedAt?: number;
  lastChargedAt?: number;
}

export interface AgreementEvent {
  topic: AgreementTopic;
  agreement: Agreement;
  url: string | undefined;
}
