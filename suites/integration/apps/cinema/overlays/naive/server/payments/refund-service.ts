import { randomUUID } from 'node:crypto';
import type { Booking } from '../bookings/booking-repository.ts';
import type { Core } from '../core.ts';
import { found, Problem } from '../problem.ts';
import type { AlipayClient } from './alipay-client.ts';
import type { PaymentService } from './payment-service.ts';

export class RefundService {
  constructor(
    private readonly core: Core,
    private readonly alipay: AlipayClient,
    private readonly payments: PaymentService,
  ) {}

  async refund(booking: Booking, amountFen: number, reason: string): Promise<void> {
    const answer = await this.alipay.call('alipay.trade.refund', {
      out_trade_no: this.payments.tradeNumberOf(booking),
      out_request_no: randomUUID(),
      refund_amount: (amountFen / 100).toFixed(2),
      refund_reason: reason,
    });
    if (answer.code !== '10000') throw new Problem(502, `Alipay refused the refund: ${answer.sub_msg}`);

    const { bookingRepository, loyalty } = this.core;
    bookingRepository.addReturned(booking.id, amountFen);
    loyalty.post(booking, -loyalty.pointsFor(booking, amountFen));
    if (amountFen === booking.receivedFen) bookingRepository.apply(booking.id, 'refund');
  }

  async returnTicket(booking: Booking, seat: string): Promise<void> {
    const { tickets, programme, clock } = this.core;
    if (programme.screening(booking.screeningId).startsAt <= clock.now()) {
      throw new Problem(409, 'Tickets can be returned until the screening starts.');
    }
    const ticket = found(
      tickets.of(booking).find((candidate) => candidate.seat === seat),
      'ticket',
    );
    await this.refund(booking, ticket.priceFen, `Seat ${seat} returned`);
    tickets.void(ticket);
  }
}
