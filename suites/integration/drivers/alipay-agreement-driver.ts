// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure, type Environment } from 'paygym';
import {
  type Agreement,
  type AgreementNotificationOptions,
  type AlipayGateway,
  parseYuan,
  readPaymentForm,
} from 'paygym/gateways';
import type { Page } from 'playwright-core';
import { clip } from '../../clip.js';
import type { Note } from '../world/notes.js';
import type {
  AgreementCall,
  AgreementForgery,
  AgreementGateway,
  ChargeCall,
  ChargeOutcome,
  GatewayAgreement,
  SigningHandoff,
} from './agreements.js';
import { AlipayDriver } from './alipay-driver.js';
import { requestFault } from './alipay-faults.js';
import type { CallFault, InjectedFault, MadeUpNotification, Notification } from './gateway.js';

const METHODS: Readonly<Record<AgreementCall, string>> = {
  charge: 'alipay.trade.pay',
  query: 'alipay.trade.query',
  unsign: 'alipay.user.agreement.unsign',
};

const CALLING_OFF = ['alipay.trade.close', 'alipay.trade.cancel'];

const STATES = { REQUESTED: 'offered', TEMP: 'offered', NORMAL: 'active', UNSIGN: 'ended' } as const;

const OTHER_APP = '2021000000000001';
const FORGERIES: Readonly<Record<AgreementForgery, AgreementNotificationOptions>> = {
  unsigned: { signature: 'missing' },
  'foreign-key': { signature: 'wrong-key' },
  'foreign-app': { fields: { app_id: OTHER_APP, auth_app_id: OTHER_APP } },
  'other-reference': { fields: { agreement_no: '20260101000000000001' } },
  'foreign-buyer': { fields: { alipay_user_id: '2088000000000001' } },
};

export class AlipayAgreementDriver implements AgreementGateway {
  readonly name = 'Alipay';
  readonly currency = 'CNY';
  readonly settings = { timeoutMs: 'ALIPAY_TIMEOUT_MS' };
  readonly signButton = /^(Sign agreement|Pay and sign)$/;
  readonly port: number;
  readonly env: Environment;
  readonly #gateway: AlipayGateway;
  /** A charge is an ordinary trade. */
  readonly #trades: AlipayDriver;
  readonly #appGatewayPath: string;

  constructor(gateway: AlipayGateway, appGatewayPath: string) {
    this.#gateway = gateway;
    this.#trades = new AlipayDriver(gateway);
    this.#appGatewayPath = appGatewayPath;
    this.port = gateway.port;
    this.env = gateway.env;
  }

  connectApp(origin: string): void {
    this.#gateway.agreements.setAppGatewayUrl(`${origin}${this.#appGatewayPath}`);
  }

  now(): number {
    return this.#gateway.clock.now();
  }

  format(amountMinor: number): string {
    return this.#trades.format(amountMinor);
  }

  open(handoff: SigningHandoff): { id: string } | { refusal: string } {
    const request = 'url' in handoff ? { url: handoff.url, form: undefined } : readPaymentForm(handoff.form);
    if (!request?.url.startsWith(`${this.#gateway.url}/`)) {
      return { refusal: `it does not lead to ALIPAY_GATEWAY_URL: ${clip(JSON.stringify(handoff), 200)}` };
    }
    const separator = request.url.includes('?') ? '&' : '?';
    const orderString = request.form
      ? `${request.url}${separator}${new URLSearchParams(request.form)}`
      : request.url;
    const view = this.#gateway.buyer.openWallet({ orderString });
    if (!view.ok) return { refusal: `Alipay refused it with ${view.code}: ${view.message}` };
    const id = this.#idFor(view.subject);
    return id === undefined ? { refusal: `it is ${view.method}, with no agreement to sign` } : { id };
  }

  async shownOn(page: Page): Promise<string | undefined> {
    // The signing page has the agreement's number in its form, and the wallet's sheet has a subject.
    const holder = page.locator('[data-subject], input[name="external_agreement_no"]').first();
    const subject = (await holder.getAttribute('data-subject')) ?? (await holder.getAttribute('value'));
    return this.#idFor(subject ?? '');
  }

  agreement(id: string): GatewayAgreement {
    const agreement = this.#existing(id);
    const { agreementNo, status, rule, charges } = agreement;
    const money = tradesOf(agreement).map((number) => ({ number, ...this.#trades.money(number) }));
    const declined = this.#gateway.journal
      .entries({ subject: id, operation: METHODS.charge })
      .filter(({ applied }) => applied === 'ACQ.BUYER_BALANCE_NOT_ENOUGH');
    return {
      reference: agreementNo,
      state: STATES[status],
      limitMinor: rule.singleLimitMinor,
      isMonthly: rule.periodType === 'MONTH' && rule.period === 1,
      pendingCharge: charges.find((charge) => charge.status === 'pending')?.outTradeNo,
      paidCharges: money.filter(({ paidMinor }) => paidMinor > 0).map(({ number }) => number),
      failedCharges: declined.length + charges.filter((charge) => charge.status === 'failed').length,
      keptMinor: money.reduce((sum, { paidMinor, refundedMinor }) => sum + paidMinor - refundedMinor, 0),
    };
  }

  sign(id: string): boolean {
    const { outTradeNo } = this.#existing(id);
    if (outTradeNo !== undefined) this.#trades.pay(outTradeNo);
    return this.#gateway.agreements.sign(id).ok;
  }

  endInWallet(id: string): void {
    this.#gateway.agreements.unsign(id);
  }

  setChargeOutcome(id: string, outcome: ChargeOutcome): void {
    this.#gateway.agreements.setChargeOutcome(id, outcome);
  }

  settleCharge(id: string, result: 'paid' | 'failed'): void {
    this.#gateway.agreements.settleCharge(id, result);
  }

  unsent(id: string): Notification[] {
    return [id, ...tradesOf(this.#existing(id))]
      .flatMap((subject) => this.#gateway.outbox.messages(subject))
      .filter(
        ({ topic, state, attempts }) =>
          state === 'queued' && attempts === 0 && ['sign', 'unsign', 'payment'].includes(topic),
      )
      .map((message) =>
        this.#trades.sendable(message.id, `Alipay's genuine "${message.topic}" notification`),
      );
  }

  notification(id: string, topic: 'sign' | 'unsign'): Notification {
    const message = this.#gateway.outbox.messages(id).find((candidate) => candidate.topic === topic);
    if (message) return this.#trades.sendable(message.id, `Alipay's genuine "${topic}" notification`);
    throw new CheckFailure({
      expected: `the agreement to reach the point where Alipay sends its "${topic}" notification`,
      happened: `it is ${this.#existing(id).status}`,
    });
  }

  paymentNotification(chargeNumber: string): Notification {
    return this.#trades.notification(chargeNumber, 'payment');
  }

  forgeAboutAgreement(id: string, topic: 'sign' | 'unsign', forgery: AgreementForgery): Notification {
    const message = this.#gateway.agreements.composeNotification(id, { topic, ...FORGERIES[forgery] });
    return this.#trades.sendable(message.id, `a made-up "${topic}" notification (${forgery})`);
  }

  forgeAboutCharge(chargeNumber: string, forgery: MadeUpNotification): Notification {
    return this.#trades.makeUp(chargeNumber, forgery);
  }

  inject(id: string, call: AgreementCall, fault: CallFault): InjectedFault {
    const operation = METHODS[call];
    return this.#gateway.faults.add({ subject: id, operation, fault: requestFault({}, operation, fault) });
  }

  chargeCalls(id: string): ChargeCall[] {
    const calls = this.#gateway.journal.entries({ subject: id, operation: METHODS.charge });
    return calls.map((entry, index) => {
      const number = String(entry.params.out_trade_no);
      const successor = calls.slice(index).find(({ params }) => String(params.out_trade_no) !== number);
      return {
        number,
        amountMinor: parseYuan(String(entry.params.total_amount)),
        product: `${entry.operation} ${entry.params.product_code}`,
        wasCalledOff: this.#wasCalledOff(id, number, successor?.sequence),
        isOnItsWay: entry.outcome === 'pending' && entry.applied === undefined,
        abandonedAfterMs: entry.abandonedAt === undefined ? undefined : entry.abandonedAt - entry.receivedAt,
      };
    });
  }

  /** Each scenario ends its own agreements, so nothing is left open. */
  expireAll(): void {}

  advanceClock(ms: number): void {
    this.#gateway.clock.advance(ms);
  }

  narrate(report: (note: Note) => void): void {
    this.#trades.narrate(report);
  }

  close(): Promise<void> {
    return this.#gateway.close();
  }

  #wasCalledOff(id: string, number: string, beforeSequence = Infinity): boolean {
    const tradeNo = this.#gateway.trade(number)?.tradeNo;
    return [id, number]
      .flatMap((subject) => this.#gateway.journal.entries({ subject }))
      .filter(({ params }) =>
        params.trade_no ? params.trade_no === tradeNo : params.out_trade_no === number,
      )
      .some(
        ({ operation, applied, sequence }) =>
          CALLING_OFF.includes(operation) && applied === 'ok' && sequence < beforeSequence,
      );
  }

  /** With a first payment, the wallet goes by that trade's number. */
  #idFor(subject: string): string | undefined {
    const { agreements } = this.#gateway;
    const agreement =
      agreements.get(subject) ?? agreements.list().findLast(({ outTradeNo }) => outTradeNo === subject);
    return agreement?.externalAgreementNo;
  }

  #existing(id: string): Agreement {
    const agreement = this.#gateway.agreements.get(id);
    if (!agreement) throw new Error(`The agreement ${id} was never opened.`);
    return agreement;
  }
}

function tradesOf({ outTradeNo, charges }: Agreement): string[] {
  return [outTradeNo ?? [], charges.map((charge) => charge.outTradeNo)].flat();
}
