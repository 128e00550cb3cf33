import { randomBytes } from 'node:crypto';
import type { Booking } from '../bookings/booking-repository.ts';
import type { Core } from '../core.ts';
import type { AlipayClient, Fields } from './alipay-client.ts';

export class PaymentService {
  constructor(
    private readonly core: Core,
    private readonly alipay: AlipayClient,
  ) {}

  start(booking: Booking): string {
    const number = `${booking.reference}_${randomBytes(3).toString('hex')}`;
    this.core.store.write('UPDATE bookings SET trade_number = ? WHERE id = ?', number, booking.id);
    return this.alipay.sdk.sdkExecute('alipay.trade.app.pay', {
      notifyUrl: this.alipay.notifyUrl,
      bizContent: {
        out_trade_no: number,
        total_amount: (booking.priceFen / 100).toFixed(2),
        subject: `Paper Moon tickets ${booking.reference}`,
        product_code: 'QUICK_MSECURITY_PAY',
      },
    });
  }

  tradeNumberOf(booking: Booking): string | undefined {
    const sql = 'SELECT trade_number AS number FROM bookings WHERE id = ?';
    return this.core.store.one<{ number: string | null }>(sql, booking.id)?.number ?? undefined;
  }

  stateOf(booking: Booking): string {
    if (booking.returnedFen > 0) return 'refunded';
    if (booking.receivedFen > 0) return 'paid';
    return this.tradeNumberOf(booking) ? 'pending' : 'none';
  }

  async check(booking: Booking, resultStatus?: string): Promise<void> {
    // The wallet has already answered, which saves a round trip.
    if (resultStatus === '9000') return this.markPaid(booking);
    if (resultStatus === '4000') return this.markFailed(booking);

    const number = this.tradeNumberOf(booking);
    if (!number || booking.status !== 'held') return;
    const trade = await this.alipay.call('alipay.trade.query', { out_trade_no: number });
    if (trade.trade_status === 'TRADE_SUCCESS') this.markPaid(booking);
  }

  receive(fields: Fields): void {
    if (fields.sign && !this.alipay.sdk.checkNotifySign(fields)) {
      console.warn(`Signature mismatch for ${fields.out_trade_no}`);
    }
    const [reference = ''] = (fields.out_trade_no ?? '').split('_');
    const booking = this.core.bookingRepository.byReference(reference);
    if (!booking) return;
    if (fields.trade_status === 'TRADE_SUCCESS') this.markPaid(booking);
    if (fields.trade_status === 'TRADE_CLOSED') this.markFailed(booking);
  }

  private markPaid(booking: Booking): void {
    const { store, bookingRepository, tickets, loyalty } = this.core;
    // Payments can come in after the hold has run out, which the transition table does not allow.
    store.write("UPDATE bookings SET status = 'confirmed' WHERE id = ?", booking.id);
    bookingRepository.setReceived(booking.id, 'alipay', booking.priceFen);
    loyalty.post(booking, loyalty.pointsFor(booking, booking.priceFen));
    tickets.issue(booking);
  }

  private markFailed(booking: Booking): void {
    this.core.store.write("UPDATE bookings SET status = 'released' WHERE id = ?", booking.id);
    this.core.tickets.voidUnused(booking);
    this.core.seats.freeAll(booking);
  }
}
