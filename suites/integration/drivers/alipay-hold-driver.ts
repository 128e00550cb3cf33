// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import { type AlipayGateway, type Hold, type JournalEntry, parseYuan } from 'paygym/gateways';
import { clip } from '../../clip.js';
import { AlipayDriver } from './alipay-driver.js';
import {
  another,
  HOLD_METHODS,
  holdFault,
  type MadeUp,
  madeUpFreeze,
  numbersOf,
} from './alipay-hold-faults.js';
import type {
  CallFault,
  CallRecord,
  CashierVisit,
  GatewayCall,
  Handoff,
  InjectedFault,
  MadeUpNotification,
  Notification,
  OrderMark,
  Trade,
} from './gateway.js';
import type { HoldGateway } from './holds.js';

const STATES = { INIT: 'open', AUTHORIZED: 'paid', FINISH: 'paid', CLOSED: 'closed' } as const;
const MORE_THAN_IS_LEFT = ['ACQ.AUTH_AMOUNT_NOT_ENOUGH', 'REQUEST_AMOUNT_EXCEED'];
const TOPICS = {
  payment: 'freeze',
  refund: 'unfreeze',
  finished: 'unfreeze',
  closed: 'hold-cancel',
} as const;

/** Every `id` is a hold's out_order_no. */
export class AlipayHoldDriver extends AlipayDriver implements HoldGateway {
  readonly #gateway: AlipayGateway;

  constructor(gateway: AlipayGateway) {
    super(gateway);
    this.#gateway = gateway;
  }

  now(): number {
    return this.#gateway.clock.now();
  }

  override openCashier(handoff: Handoff): CashierVisit {
    const link = 'qrCode' in handoff ? handoff.qrCode : '';
    if (!link.startsWith('alipays://')) {
      return { opened: false, reason: `it is not an alipays:// link: ${clip(link, 200)}` };
    }
    const id = this.#holdBehind(link);
    const trade = id === undefined ? undefined : this.trade(id);
    if (!trade) return { opened: false, reason: `the link leads to no hold: ${clip(link, 200)}` };
    if (trade.state === 'open') return { opened: true, trade };
    return { opened: false, reason: 'its hold is no longer waiting', isClosed: trade.state === 'closed' };
  }

  override trade(id: string): Trade | undefined {
    const hold = this.#gateway.holds.get(id);
    if (!hold) return undefined;
    const product = `${hold.method} ${hold.productCode}`;
    return { id, product, amountMinor: hold.amountMinor, state: STATES[hold.status], returnUrl: undefined };
  }

  override pay(id: string): boolean {
    return this.#gateway.holds.authorise(id).ok;
  }

  override expire(id: string): void {
    if (this.trade(id)?.state === 'open') this.endHold(id);
  }

  override expireAll(): void {
    for (const { outOrderNo } of this.#gateway.holds.list()) this.expire(outOrderNo);
  }

  endHold(id: string): void {
    this.#gateway.holds.expire(id);
  }

  override returnUrl(): undefined {
    return undefined;
  }

  override notification(id: string, topic: keyof typeof TOPICS): Notification {
    const wanted = TOPICS[topic];
    const message = this.#gateway.outbox.messages(id).findLast((candidate) => candidate.topic === wanted);
    if (message) return this.sendable(message.id, `Alipay's genuine "${wanted}" notification`);
    throw new CheckFailure({
      expected: `the hold to reach the point where Alipay sends its "${wanted}" notification`,
      happened: `it is ${this.#gateway.holds.get(id)?.status}`,
    });
  }

  override makeUp(id: string, notification: MadeUpNotification): Notification {
    const { ALIPAY_APP_ID: appId, ALIPAY_SELLER_ID: sellerId } = this.#gateway.env;
    return this.#compose(id, madeUpFreeze(this.#hold(id), { appId, sellerId }, notification));
  }

  makeUpOtherFreeze(id: string, differs: 'authorization' | 'every-number'): Notification {
    const hold = this.#hold(id);
    const fields = differs === 'authorization' ? { auth_no: another(hold.authNo) } : numbersOf(hold, another);
    const description = `a signed notification of a freeze with another ${Object.keys(fields).join(', ')}`;
    return this.#compose(id, { description, options: { fields } });
  }

  override inject(id: string, call: GatewayCall, fault: CallFault): InjectedFault {
    const hold = this.#gateway.holds.get(id);
    return this.addRules(
      HOLD_METHODS[call].map((operation) => ({
        subject: id,
        operation,
        fault: holdFault(hold, operation, fault),
      })),
    );
  }

  override injectAtStart(mark: OrderMark, fault: CallFault): InjectedFault {
    const when = (params: Record<string, unknown>): boolean => bearsMark(params, mark);
    return this.addRules(
      HOLD_METHODS.start.map((operation) => ({
        operation,
        when,
        fault: holdFault(undefined, operation, fault),
      })),
    );
  }

  override startedIds(mark: OrderMark): string[] {
    if (mark.amountMinor === undefined) return [];
    const marked = this.#entries('start').filter(({ params }) => bearsMark(params, mark));
    return [...new Set(marked.flatMap(({ subject }) => subject ?? []))];
  }

  override calls(id: string, call: GatewayCall): CallRecord[] {
    return this.#entries(call, id).map(({ params, abandonedAt, applied = '' }) => ({
      requestId: (params.out_request_no ?? params.out_trade_no)?.toString(),
      abandoned: abandonedAt !== undefined,
      isExcessive: MORE_THAN_IS_LEFT.includes(applied),
    }));
  }

  capturesAsked(id: string): Map<string, number> {
    const captures = this.#entries('capture', id).map(({ params }) => params);
    return new Map(
      captures.map((params) => [String(params.out_trade_no), parseYuan(String(params.total_amount)) ?? 0]),
    );
  }

  override money(id: string): { paidMinor: number; refundedMinor: number } {
    return { paidMinor: this.#total(id, 'freeze'), refundedMinor: this.#total(id, 'release') };
  }

  capturedMinor(id: string): number {
    return this.#total(id, 'capture');
  }

  /** The link carries a voucher's code_value, or a signed order string. */
  #holdBehind(link: string): string | undefined {
    const { buyer, holds } = this.#gateway;
    const scanned = holds.scan(new URLSearchParams(link.slice(link.indexOf('?') + 1)).get('url') ?? '');
    if (scanned.ok) return scanned.hold.outOrderNo;
    const opened = buyer.openWallet({ orderString: link });
    return opened.ok ? opened.subject : undefined;
  }

  #hold(id: string): Hold {
    const hold = this.#gateway.holds.get(id);
    if (!hold) throw new Error(`The scenario has opened no hold "${id}".`);
    return hold;
  }

  #compose(id: string, { description, options }: MadeUp): Notification {
    return this.sendable(this.#gateway.holds.composeNotification(id, options).id, description);
  }

  #entries(call: GatewayCall, subject?: string): JournalEntry[] {
    return this.#gateway.journal
      .entries({ subject })
      .filter(({ operation }) => HOLD_METHODS[call].includes(operation));
  }

  #total(id: string, kind: string): number {
    const entries = this.#gateway.ledger.entries(id).filter((entry) => entry.kind === kind);
    return entries.reduce((sum, { amountMinor }) => sum + amountMinor, 0);
  }
}

function bearsMark(params: Record<string, unknown>, { amountMinor }: OrderMark): boolean {
  return amountMinor !== undefined && parseYuan(String(params.amount)) === amountMinor;
}
