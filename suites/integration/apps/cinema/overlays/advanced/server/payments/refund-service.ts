// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Booking } from '../bookings/booking-repository.ts';
import type { Core } from '../core.ts';
import { found, Problem } from '../problem.ts';
import type { Refund, RefundRepository, RefundRequest } from './refund-repository.ts';
import type { RefundSender } from './refund-sender.ts';
import type { TradeRepository } from './trade-repository.ts';

/** Decides which refunds may be made. Each is stored, with its amount reserved, before Alipay is asked. */
export class RefundService {
  constructor(
    private readonly core: Pick<Core, 'store' | 'clock' | 'programme' | 'tickets' | 'bookingRepository'>,
    private readonly trades: TradeRepository,
    private readonly refunds: RefundRepository,
    private readonly sender: RefundSender,
  ) {}

  refund(booking: Booking, requestId: string, amountFen: number, reason: string): Promise<void> {
    return this.request(booking, { requestKey: `staff:${requestId}`, ticketCode: null, amountFen, reason });
  }

  returnTicket(booking: Booking, seat: string): Promise<void> {
    const ticket = found(
      this.core.tickets.of(booking).find((candidate) => candidate.seat === seat),
      'ticket',
    );
    return this.request(booking, {
      requestKey: `ticket:${ticket.code}`,
      ticketCode: ticket.code,
      amountFen: ticket.priceFen,
      reason: `Seat ${seat} returned`,
    });
  }

  private async request(booking: Booking, wish: Omit<RefundRequest, 'tradeNumber'>): Promise<void> {
    const trade = this.trades.acceptedOf(booking.id);
    if (!trade) throw new Problem(409, 'This booking was not paid with Alipay.');
    const refund = this.core.store.atomically(() =>
      this.reserve(booking.id, { ...wish, tradeNumber: trade.number }),
    );
    await this.sender.send(refund);
    if (this.refunds.get(refund.number).state === 'declined')
      throw new Problem(409, 'Alipay declined the refund.');
  }

  private reserve(bookingId: number, request: RefundRequest): Refund {
    const earlier = this.refunds
      .of(request.tradeNumber)
      .find(({ requestKey }) => requestKey === request.requestKey);
    if (earlier && earlier.amountFen !== request.amountFen) {
      throw new Problem(409, 'This request id was used for another amount.');
    }
    if (earlier && earlier.state !== 'declined') return earlier;

    const booking = this.core.bookingRepository.byId(bookingId);
    const leftFen = booking.receivedFen - booking.returnedFen - this.refunds.pendingFen(request.tradeNumber);
    if (request.amountFen > leftFen) throw new Problem(409, 'That is more than is left to refund.');
    if (request.ticketCode) this.withdrawTicket(booking, request.ticketCode);
    return earlier ? this.refunds.setState(earlier.number, 'pending') : this.refunds.add(request);
  }

  /** From now on the door turns the ticket away. Its seat is kept until the money has gone back. */
  private withdrawTicket(booking: Booking, code: string): void {
    const { programme, clock, tickets } = this.core;
    if (programme.screening(booking.screeningId).startsAt <= clock.now()) {
      throw new Problem(409, 'Tickets can be returned until the screening starts.');
    }
    const { status } = tickets.byCode(code);
    if (status !== 'valid') throw new Problem(409, `This ticket is ${status}.`);
    tickets.setStatus(code, 'void');
  }
}
