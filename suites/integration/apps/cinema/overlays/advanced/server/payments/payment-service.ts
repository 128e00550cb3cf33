// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Booking } from '../bookings/booking-repository.ts';
import { MINUTE_MS } from '../clock.ts';
import type { Core } from '../core.ts';
import { Problem } from '../problem.ts';
import type { AlipayClient, Fields } from './alipay-client.ts';
import { workThrough } from './each.ts';
import { toFen } from './formats.ts';
import type { RefundRepository } from './refund-repository.ts';
import type { Trade, TradeRepository } from './trade-repository.ts';

export type PaymentState =
  'none' | 'pending' | 'failed' | 'paid' | 'refunding' | 'partly_refunded' | 'refunded';

const PAID_STATUSES = ['TRADE_SUCCESS', 'TRADE_FINISHED'];
/** Allows for Alipay's clock being behind ours. */
const EXPIRY_MARGIN_MS = 2 * MINUTE_MS;

export class PaymentService {
  constructor(
    private readonly core: Pick<Core, 'store' | 'clock' | 'bookings' | 'bookingRepository'>,
    private readonly alipay: AlipayClient,
    private readonly trades: TradeRepository,
    private readonly refunds: RefundRepository,
  ) {}

  /** Returns the order string for the wallet. Asking again gives the same trade while that can be paid. */
  async start({ id }: Booking): Promise<string> {
    for (const trade of this.trades.openOf(this.payable(id).id)) {
      const isClear = await this.follow(trade);
      if (!isClear && !this.isWanted(trade))
        throw new Problem(503, 'An earlier payment is still open. Try again.');
    }
    return this.core.store.atomically(() => {
      const booking = this.payable(id);
      const reusable = this.trades.openOf(id).find((trade) => this.isWanted(trade));
      const trade = reusable ?? this.trades.add(booking);
      return this.alipay.orderString({ ...trade, subject: `Paper Moon tickets ${booking.reference}` });
    });
  }

  /** Brings the booking's open trades up to date, and closes those that it has no more use for. */
  check({ id }: Pick<Booking, 'id'>): Promise<void> {
    return workThrough(this.trades.openOf(id), (trade) => this.follow(trade));
  }

  followOpenTrades(): Promise<void> {
    return workThrough(this.trades.allOpen(), (trade) => this.follow(trade));
  }

  /** False for a notification that must not be acknowledged. */
  receive(fields: Fields): boolean {
    const trade = this.trades.find(fields.out_trade_no ?? '');
    if (!trade || !this.alipay.isGenuine(fields)) return false;
    return this.apply(trade, fields);
  }

  stateOf(booking: Booking): PaymentState {
    const accepted = this.trades.acceptedOf(booking.id);
    if (accepted && this.refunds.pendingFen(accepted.number) > 0) return 'refunding';
    if (booking.status === 'refunded') return 'refunded';
    if (booking.returnedFen > 0) return 'partly_refunded';
    if (booking.receivedFen > 0) return 'paid';
    if (this.trades.openOf(booking.id).length > 0) return 'pending';
    return this.trades.of(booking.id).length > 0 ? 'failed' : 'none';
  }

  private payable(id: number): Booking {
    const booking = this.core.bookingRepository.byId(id);
    if (booking.status !== 'held' || booking.heldUntil <= this.core.clock.now()) {
      throw new Problem(409, 'This booking can no longer be paid.');
    }
    return booking;
  }

  /** Whether paying this trade would buy its booking, as the booking is now. */
  private isWanted(trade: Trade): boolean {
    const booking = this.core.bookingRepository.byId(trade.bookingId);
    return booking.status === 'held' && booking.priceFen === trade.amountFen;
  }

  /** True if Alipay has no trade waiting under this number. */
  private async follow(trade: Trade): Promise<boolean> {
    if (!this.isWanted(trade)) {
      const closing = await this.alipay.call('close', trade.number);
      if (closing.kind === 'verified') {
        this.trades.markClosed(trade.number);
        return true;
      }
    }
    const askedAt = this.core.clock.now();
    const answer = await this.alipay.call('query', trade.number);
    if (answer.kind === 'verified') this.apply(trade, answer.fields);
    if (answer.kind === 'refused' && answer.code === 'ACQ.TRADE_NOT_EXIST') {
      // An order string that the wallet has not opened stays payable until it expires.
      if (askedAt > trade.expiresAt + EXPIRY_MARGIN_MS) this.trades.markClosed(trade.number);
      return true;
    }
    return this.trades.get(trade.number).state !== 'open';
  }

  /** Takes a verified notification or answer about this trade. False if it does not fit the trade. */
  private apply(trade: Trade, report: Fields): boolean {
    if (toFen(report.total_amount) !== trade.amountFen) return false;
    if (report.trade_status === 'TRADE_CLOSED') this.trades.markClosed(trade.number);
    if (PAID_STATUSES.includes(report.trade_status ?? '')) {
      this.core.store.atomically(() => this.takePayment(trade.number));
    }
    return true;
  }

  private takePayment(number: string): void {
    const trade = this.trades.get(number);
    if (trade.state === 'accepted' || trade.state === 'unwanted') return;
    if (this.isWanted(trade)) {
      this.trades.markPaid(number, 'accepted');
      this.core.bookings.confirm(trade.bookingId, 'alipay');
      return;
    }
    this.trades.markPaid(number, 'unwanted');
    this.refunds.add({
      tradeNumber: number,
      requestKey: 'unwanted',
      ticketCode: null,
      amountFen: trade.amountFen,
      reason: 'The booking had ended or changed',
    });
  }
}
