import { randomBytes } from 'node:crypto';
import type { Clock } from '../../core/clock.js';
import type { Ledger } from '../../core/ledger.js';
import type { Account } from '../account.js';
import { CURRENCY } from '../money.js';
import type { PaymentTerms } from './challenge.js';

/** The service id of Alipay's sandbox. */
export const DEFAULT_SERVICE_ID = 'api_mock_service_id';

export interface AgentPayment extends PaymentTerms {
  /** The out_trade_no of the challenge, even when another order was paid. */
  subject: string;
  tradeNo: string;
  paymentProof: string;
  clientSession: string;
  paidAt: number;
  /** When the proof stops being active, unless delivery was confirmed. Null: never. */
  expiresAt: number | null;
  /** How many confirmations of delivery were applied. */
  confirmations: number;
}

export interface AgentPaymentBookParts {
  account: Account;
  clock: Clock;
  ledger: Ledger;
}

/** Everything that the paying agent has paid. These are not trades: no `alipay.trade` call finds them. */
export class AgentPaymentBook {
  readonly serviceId: string;
  readonly #byTradeNo = new Map<string, AgentPayment>();
  readonly #byProof = new Map<string, AgentPayment>();
  readonly #bySubject = new Map<string, AgentPayment[]>();
  readonly #parts: AgentPaymentBookParts;

  constructor(parts: AgentPaymentBookParts, serviceId: string) {
    this.#parts = parts;
    this.serviceId = serviceId;
  }

  list(subject?: string): AgentPayment[] {
    return subject === undefined ? [...this.#byTradeNo.values()] : (this.#bySubject.get(subject) ?? []);
  }

  byTradeNo(tradeNo: string): AgentPayment | undefined {
    return this.#byTradeNo.get(tradeNo);
  }

  byProof(paymentProof: string): AgentPayment | undefined {
    return this.#byProof.get(paymentProof);
  }

  pay(subject: string, terms: PaymentTerms, expiresAt: number | null): AgentPayment {
    const { account, clock, ledger } = this.#parts;
    const earlier = this.list(subject);
    const paidAt = clock.now();
    const payment: AgentPayment = {
      ...terms,
      subject,
      tradeNo: account.serialNo('agent', `${subject} ${earlier.length}`, paidAt),
      // Secrets, so not from the seed.
      paymentProof: randomBytes(32).toString('hex'),
      clientSession: randomBytes(24).toString('base64'),
      paidAt,
      expiresAt,
      confirmations: 0,
    };
    const { tradeNo: reference, outTradeNo, amountMinor } = payment;
    if (payment.sellerId === account.sellerId) {
      ledger.record({
        kind: 'payment',
        subject: outTradeNo,
        reference,
        amountMinor,
        currency: CURRENCY,
        at: paidAt,
      });
    }
    this.#byTradeNo.set(payment.tradeNo, payment);
    this.#byProof.set(payment.paymentProof, payment);
    this.#bySubject.set(subject, [...earlier, payment]);
    return payment;
  }

  isForThisService(payment: AgentPayment): boolean {
    return payment.sellerId === this.#parts.account.sellerId && payment.serviceId === this.serviceId;
  }

  isActive(payment: AgentPayment): boolean {
    if (!this.isForThisService(payment)) return false;
    return payment.confirmations > 0 || this.#parts.clock.now() < (payment.expiresAt ?? Infinity);
  }
}
