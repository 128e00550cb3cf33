import { isDeepStrictEqual } from 'node:util';
import { Refused } from '../../core/answer.js';
import type { Clock } from '../../core/clock.js';
import type { Account } from '../account.js';
import { formatYuan } from '../money.js';
import type { TradeBook } from '../trade-book.js';
import type { Agreement, AgreementEvent, AgreementRequest } from './agreement.js';
import { beijingDate, canBeDue, firstChargeableDate, followingDueDate } from './schedule.js';

export interface AgreementBookParts {
  account: Account;
  clock: Clock;
  trades: TradeBook;
  announce(event: AgreementEvent): void;
}

/** Every agreement, and the rules for signing, ending and charging one. */
export class AgreementBook {
  /** Where Alipay sends what no request of the merchant's caused. */
  appGatewayUrl: string | undefined;
  /** Once the gateway's owner has set it, the public port cannot. */
  isAppGatewayUrlFixed: boolean;
  readonly #byExternalNo = new Map<string, Agreement>();
  readonly #byAgreementNo = new Map<string, Agreement>();
  readonly #parts: AgreementBookParts;

  constructor(parts: AgreementBookParts, appGatewayUrl: string | undefined) {
    this.#parts = parts;
    this.appGatewayUrl = appGatewayUrl;
    this.isAppGatewayUrlFixed = appGatewayUrl !== undefined;
  }

  all(): Agreement[] {
    return Array.from(this.#byExternalNo.values(), (agreement) => this.#catchUp(agreement));
  }

  byExternalNo(externalAgreementNo: string): Agreement | undefined {
    const agreement = this.#byExternalNo.get(externalAgreementNo);
    return agreement && this.#catchUp(agreement);
  }

  byAgreementNo(agreementNo: string): Agreement | undefined {
    const agreement = this.#byAgreementNo.get(agreementNo);
    return agreement && this.#catchUp(agreement);
  }

  /** Refuses a number that has been signed, or that was offered on other terms. */
  requireOfferable(request: AgreementRequest): void {
    const earlier = this.#byExternalNo.get(request.externalAgreementNo);
    if (!earlier) return;
    if (earlier.status !== 'REQUESTED') throw alreadySigned();
    if (isDeepStrictEqual(earlier.rule, request.rule)) return;
    throw new Refused('INVALID_PARAMETER', 'This external_agreement_no was first used with other terms.');
  }

  /** Shows the terms to the buyer. The merchant's calls cannot see the agreement until it is signed. */
  offer(request: AgreementRequest): Agreement {
    const { account, clock } = this.#parts;
    this.requireOfferable(request);
    const earlier = this.#byExternalNo.get(request.externalAgreementNo);
    if (earlier) return Object.assign(earlier, request);
    const agreement: Agreement = {
      ...request,
      agreementNo: account.serialNo('agreement', request.externalAgreementNo, clock.now()),
      status: 'REQUESTED',
      nextDueDate: request.rule.firstDueDate,
      charges: [],
      chargeOutcome: 'paid',
    };
    this.#byExternalNo.set(agreement.externalAgreementNo, agreement);
    this.#byAgreementNo.set(agreement.agreementNo, agreement);
    return agreement;
  }

  sign(agreement: Agreement, status: 'TEMP' | 'NORMAL'): void {
    const { clock, trades, announce } = this.#parts;
    if (agreement.status !== 'REQUESTED' && agreement.status !== 'TEMP') throw alreadySigned();
    if (
      agreement.outTradeNo !== undefined &&
      trades.byOutTradeNo(agreement.outTradeNo)?.paidAt === undefined
    ) {
      throw new Refused(
        'ACQ.TRADE_STATUS_ERROR',
        'The order that came with this agreement must be paid first.',
      );
    }
    agreement.status = status;
    agreement.signedAt ??= clock.now();
    if (status === 'NORMAL') announce({ topic: 'sign', agreement, url: agreement.notifyUrl });
  }

  unsign(agreement: Agreement, notifyUrl?: string): void {
    if (agreement.status !== 'NORMAL') {
      throw new Refused('USER_AGREEMENT_STATUS_NOT_NORMAL', 'This agreement is not in force.');
    }
    agreement.status = 'UNSIGN';
    agreement.unsignedAt = this.#parts.clock.now();
    this.#parts.announce({ topic: 'unsign', agreement, url: notifyUrl ?? this.appGatewayUrl });
  }

  postpone(agreement: Agreement, dueDate: string): void {
    const today = beijingDate(this.#parts.clock.now());
    if (!canBeDue(dueDate, agreement.rule.periodType) || dueDate < agreement.nextDueDate || dueDate < today) {
      throw new Refused(
        'ILLEGAL_EXECUTION_TIME',
        `deduct_time must be yyyy-MM-dd, not before today or ${agreement.nextDueDate}, and by the 28th if monthly.`,
      );
    }
    agreement.nextDueDate = dueDate;
  }

  requireChargeable(agreement: Agreement, amountMinor: number): void {
    if (agreement.status === 'UNSIGN')
      throw new Refused('ACQ.AGREEMENT_INVALID', 'This agreement has ended.');
    if (agreement.status !== 'NORMAL') {
      throw new Refused('ACQ.AGREEMENT_STATUS_NOT_NORMAL', 'This agreement is not yet in force.');
    }
    requireWithinLimits(agreement, amountMinor);
    if (agreement.charges.at(-1)?.status === 'pending') {
      throw new Refused('ACQ.CYCLE_PAY_DATE_NOT_MATCH', 'A charge for this period is still pending.');
    }
    const opensOn = firstChargeableDate(agreement.nextDueDate);
    if (beijingDate(this.#parts.clock.now()) < opensOn) {
      throw new Refused('ACQ.CYCLE_PAY_DATE_NOT_MATCH', `The next charge can be made from ${opensOn}.`);
    }
  }

  /** A charge's trade can be paid, closed or cancelled from many places, so its fate is read when needed. */
  #catchUp(agreement: Agreement): Agreement {
    const charge = agreement.charges.at(-1);
    if (charge?.status !== 'pending') return agreement;
    const trade = this.#parts.trades.byOutTradeNo(charge.outTradeNo);
    if (trade?.paidAt !== undefined) {
      charge.status = 'paid';
      agreement.lastChargedAt = trade.paidAt;
      agreement.nextDueDate = followingDueDate(
        agreement.rule,
        agreement.nextDueDate,
        beijingDate(trade.paidAt),
      );
    } else if (trade?.status === 'TRADE_CLOSED') {
      charge.status = 'failed';
    }
    return agreement;
  }
}

/** Undefined unless the buyer has signed it at some time. */
export function onceSigned(agreement: Agreement | undefined): Agreement | undefined {
  return agreement?.status === 'REQUESTED' ? undefined : agreement;
}

function requireWithinLimits({ rule, charges }: Agreement, amountMinor: number): void {
  if (amountMinor > rule.singleLimitMinor) {
    const limit = formatYuan(rule.singleLimitMinor);
    throw new Refused('ACQ.CYCLE_PAY_SINGLE_FEE_EXCEED', `One charge may be at most ${limit}.`);
  }
  const paid = charges.filter((charge) => charge.status === 'paid');
  if (paid.length >= (rule.countLimit ?? Infinity)) {
    throw new Refused('ACQ.CYCLE_PAY_TOTAL_TIMES_EXCEED', 'All the agreed charges have been made.');
  }
  const paidMinor = paid.reduce((sum, charge) => sum + charge.amountMinor, 0);
  if (paidMinor + amountMinor > (rule.totalLimitMinor ?? Infinity)) {
    throw new Refused('ACQ.CYCLE_PAY_TOTAL_FEE_EXCEED', 'This charge would exceed the agreed total.');
  }
}

function alreadySigned(): Refused {
  return new Refused(
    'USER_AGREEMENT_ALREADY_EXIST',
    'This external_agreement_no has been signed before. A new agreement needs a new number.',
  );
}
