import { UsageError } from '../../../support/errors.js';
import { attempt, type Refusal, Refused } from '../../core/answer.js';
import type { Simulation } from '../simulation.js';
import { type PaymentTerms, readChallenge } from './challenge.js';
import type { AgentPayment } from './payment-book.js';

export interface AgentPayOptions {
  /** Pays on these terms instead of the header's. The proof is genuine, and verifies as what was paid. */
  terms?: Partial<Pick<PaymentTerms, 'amountMinor' | 'resourceId' | 'outTradeNo' | 'sellerId' | 'serviceId'>>;
  /** `expired`: never active. `never`: paid and active even after pay_before. Default: active until then. */
  expiry?: 'expired' | 'never';
  /** Pays again under a new trade_no. By default, paying a header twice gives the first proof again. */
  again?: boolean;
  /** Of the Payment-Proof header. Default `base64`, padded, as Alipay's own test client sends it. */
  encoding?: 'base64' | 'base64url';
  omitClientSession?: boolean;
}

export type ChallengeResult = { ok: true; terms: PaymentTerms } | Refusal;
/** `header` is the value for `Payment-Proof`. */
export type AgentPayResult = { ok: true; header: string; payment: AgentPayment } | Refusal;

export interface PayingAgent {
  /** Checks a Payment-Needed header's form, seller, service and signature, without paying. */
  read(paymentNeeded: string): ChallengeResult;
  pay(paymentNeeded: string, options?: AgentPayOptions): AgentPayResult;
  /** Copies of the payments made for one challenge's out_trade_no, or of all. */
  payments(subject?: string): AgentPayment[];
  /** Ends a proof now, unless its delivery has been confirmed. */
  expire(tradeNo: string): void;
}

export function createPayingAgent(simulation: Simulation): PayingAgent {
  const { account, agentPayments, core } = simulation;
  const read = (header: string): PaymentTerms => readChallenge(account, agentPayments.serviceId, header);
  return {
    read: (paymentNeeded) => attempt(() => ({ ok: true, terms: read(paymentNeeded) })),
    pay(paymentNeeded, options = {}) {
      return attempt(() => {
        const payment = pay(simulation, read(paymentNeeded), options);
        return { ok: true, header: proofHeader(payment, options), payment: structuredClone(payment) };
      });
    },
    payments: (subject) => structuredClone(agentPayments.list(subject)),
    expire(tradeNo) {
      const payment = agentPayments.byTradeNo(tradeNo);
      if (!payment)
        throw new UsageError(`The agent made no payment "${tradeNo}". Give a trade_no of its own.`);
      payment.expiresAt = core.clock.now();
    },
  };
}

function pay(
  { agentPayments, core }: Simulation,
  asked: PaymentTerms,
  options: AgentPayOptions,
): AgentPayment {
  const now = core.clock.now();
  const changes = Object.entries(options.terms ?? {}).filter(([, value]) => value !== undefined);
  const terms: PaymentTerms = { ...asked, ...Object.fromEntries(changes) };
  if (!Number.isSafeInteger(terms.amountMinor) || terms.amountMinor < 1) {
    throw new UsageError(`The agent cannot pay ${terms.amountMinor} fen. Give a whole number, 1 or more.`);
  }
  const expiresAt =
    options.expiry === undefined ? terms.payBefore : { expired: now, never: null }[options.expiry];
  const isSame = (payment: AgentPayment): boolean =>
    Object.entries({ ...terms, expiresAt }).every(
      ([name, value]) => payment[name as keyof AgentPayment] === value,
    );
  const earlier = options.again ? undefined : agentPayments.list(asked.outTradeNo).find(isSame);
  if (earlier) return earlier;
  if (options.expiry === undefined && terms.payBefore <= now) {
    throw new Refused('PAYMENT_NEEDED_EXPIRED', 'pay_before has passed. Ask for the resource again.');
  }
  return agentPayments.pay(asked.outTradeNo, terms, expiresAt);
}

function proofHeader(payment: AgentPayment, options: AgentPayOptions): string {
  const proof = {
    protocol: { payment_proof: payment.paymentProof, trade_no: payment.tradeNo },
    method: options.omitClientSession ? {} : { client_session: payment.clientSession },
  };
  return Buffer.from(JSON.stringify(proof)).toString(options.encoding ?? 'base64');
}
