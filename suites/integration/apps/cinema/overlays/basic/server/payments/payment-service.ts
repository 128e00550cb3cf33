// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Booking } from '../bookings/booking-repository.ts';
import type { Core } from '../core.ts';
import { Problem } from '../problem.ts';
import type { AlipayClient, Fields } from './alipay-client.ts';
import { toFen } from './formats.ts';

const PAID_STATUSES = ['TRADE_SUCCESS', 'TRADE_FINISHED'];

/** A trade's amount is fixed, so a change of seats that changes the price needs another number. */
function tradeNumberOf(booking: Booking): string {
  return `${booking.reference}_${booking.priceFen}`;
}

export class PaymentService {
  constructor(
    private readonly core: Pick<Core, 'clock' | 'bookings' | 'bookingRepository'>,
    private readonly alipay: AlipayClient,
  ) {}

  /** Returns the order string for the wallet. */
  start(booking: Booking): string {
    if (booking.status !== 'held' || booking.heldUntil <= this.core.clock.now()) {
      throw new Problem(409, 'This booking can no longer be paid.');
    }
    return this.alipay.orderString({
      number: tradeNumberOf(booking),
      amountFen: booking.priceFen,
      subject: `Paper Moon tickets ${booking.reference}`,
      expiresAt: booking.heldUntil,
    });
  }

  async check(booking: Booking): Promise<void> {
    if (booking.status !== 'held') return;
    const report = await this.alipay.query(tradeNumberOf(booking));
    if (report) this.settle(report);
  }

  /** False for a notification that must not be acknowledged. */
  receive(fields: Fields): boolean {
    if (!this.alipay.isGenuine(fields)) return false;
    this.settle(fields);
    return true;
  }

  private settle(report: Fields): void {
    if (!PAID_STATUSES.includes(report.trade_status ?? '')) return;
    const [reference = ''] = (report.out_trade_no ?? '').split('_');
    const booking = this.core.bookingRepository.byReference(reference);
    if (!booking) return;

    const isThisTrade = report.out_trade_no === tradeNumberOf(booking);
    if (isThisTrade && booking.tender === 'alipay') return;
    if (isThisTrade && booking.status === 'held' && toFen(report.total_amount) === booking.priceFen) {
      this.core.bookings.confirm(booking.id, 'alipay');
      return;
    }
    console.error(`Trade ${report.out_trade_no} is paid but buys nothing. Staff must refund it.`);
  }
}
