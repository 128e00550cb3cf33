// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Core } from '../core.ts';
import type { AlipayClient, Answer } from './alipay-client.ts';
import { workThrough } from './each.ts';
import { toFen, toYuan } from './formats.ts';
import type { Refund, RefundRepository } from './refund-repository.ts';
import type { TradeRepository } from './trade-repository.ts';

/** Takes stored refunds to Alipay, and books what became of them. */
export class RefundSender {
  private readonly underWay = new Set<string>();

  constructor(
    private readonly core: Pick<Core, 'store' | 'tickets' | 'loyalty' | 'bookingRepository'>,
    private readonly alipay: AlipayClient,
    private readonly trades: TradeRepository,
    private readonly refunds: RefundRepository,
  ) {}

  sendPending(): Promise<void> {
    return workThrough(this.refunds.allPending(), (refund) => this.send(refund));
  }

  /** Safe to repeat, because a refund keeps its number. It stays pending unless the result is certain. */
  async send(refund: Refund): Promise<void> {
    if (this.underWay.has(refund.number) || !this.isPending(refund)) return;
    this.underWay.add(refund.number);
    try {
      const outcome = await this.askAlipay(refund);
      this.core.store.atomically(() => {
        if (!this.isPending(refund)) return;
        if (outcome === 'made') this.book(refund);
        if (outcome === 'declined') this.decline(refund);
      });
    } finally {
      this.underWay.delete(refund.number);
    }
  }

  private isPending({ number }: Refund): boolean {
    return this.refunds.get(number).state === 'pending';
  }

  private async askAlipay(refund: Refund): Promise<Refund['state']> {
    const answer = await this.alipay.call('refund', refund.tradeNumber, {
      out_request_no: refund.number,
      refund_amount: toYuan(refund.amountFen),
      refund_reason: refund.reason,
    });
    if (provesRefund(answer, refund)) return 'made';

    // Even "no money moved", or a refusal, may follow an earlier try that worked.
    const lookup = await this.alipay.call('fastpay/refund/query', refund.tradeNumber, {
      out_request_no: refund.number,
    });
    if (lookup.kind !== 'verified') return 'pending';
    const { refund_status, out_request_no, refund_amount } = lookup.fields;
    if (refund_status !== 'REFUND_SUCCESS') return answer.kind === 'refused' ? 'declined' : 'pending';
    return out_request_no === refund.number && toFen(refund_amount) === refund.amountFen ? 'made' : 'pending';
  }

  private book(refund: Refund): void {
    const { bookingRepository, tickets, loyalty } = this.core;
    this.refunds.setState(refund.number, 'made');
    const trade = this.trades.get(refund.tradeNumber);
    if (trade.state !== 'accepted') return;

    bookingRepository.addReturned(trade.bookingId, refund.amountFen);
    if (refund.ticketCode) tickets.void(tickets.byCode(refund.ticketCode));
    const booking = bookingRepository.byId(trade.bookingId);
    const keptFen = booking.receivedFen - booking.returnedFen;
    // Worked out from what is kept, since rounding each refund by itself would drift.
    loyalty.post(booking, loyalty.pointsFor(booking, keptFen) - loyalty.earnedBy(booking));
    if (keptFen === 0) tickets.voidUnused(bookingRepository.apply(booking.id, 'refund'));
  }

  private decline(refund: Refund): void {
    // Nobody would ask again for a payment that bought nothing, so that one is never given up.
    if (this.trades.get(refund.tradeNumber).state === 'unwanted') {
      console.error(`Alipay declined to give back trade ${refund.tradeNumber}. It will be tried again.`);
      return;
    }
    this.refunds.setState(refund.number, 'declined');
    if (refund.ticketCode) this.core.tickets.setStatus(refund.ticketCode, 'valid');
  }
}

function provesRefund(answer: Answer, refund: Refund): boolean {
  if (answer.kind !== 'verified' || answer.fields.fund_change !== 'Y') return false;
  return (toFen(answer.fields.refund_fee) ?? 0) >= refund.amountFen;
}
