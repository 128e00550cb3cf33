import { randomBytes } from 'node:crypto';
import { found, Problem } from '../problem.ts';
import type { Store } from '../store/store.ts';
import type { Booking, BookingRepository } from './booking-repository.ts';
import type { SeatService } from './seat-service.ts';

export interface Ticket {
  code: string;
  bookingId: number;
  seat: string;
  priceFen: number;
  status: 'valid' | 'used' | 'void';
}

const SELECT_TICKETS =
  'SELECT code, booking_id AS bookingId, seat, price_fen AS priceFen, status FROM tickets';

export class TicketService {
  constructor(
    private readonly store: Store,
    private readonly bookings: BookingRepository,
    private readonly seats: SeatService,
  ) {}

  of(booking: Booking): Ticket[] {
    return this.store.many<Ticket>(`${SELECT_TICKETS} WHERE booking_id = ? ORDER BY rowid`, booking.id);
  }

  byCode(code: string): Ticket {
    return found(this.store.one<Ticket>(`${SELECT_TICKETS} WHERE code = ?`, code), 'ticket');
  }

  issue(booking: Booking): void {
    for (const { seat, priceFen } of this.seats.of(booking)) {
      const code = randomBytes(6).toString('hex').toUpperCase();
      const sql =
        "INSERT INTO tickets (code, booking_id, seat, price_fen, status) VALUES (?, ?, ?, ?, 'valid')";
      this.store.write(sql, code, booking.id, seat, priceFen);
    }
  }

  /** Lets one person in. */
  scan(code: string): Ticket {
    return this.store.atomically(() => {
      const ticket = this.byCode(code);
      if (ticket.status !== 'valid') throw new Problem(409, `This ticket is ${ticket.status}.`);
      this.setStatus(code, 'used');
      this.bookings.apply(ticket.bookingId, 'admit');
      return this.byCode(code);
    });
  }

  /** Its seat goes on sale again. */
  void(ticket: Ticket): void {
    this.setStatus(ticket.code, 'void');
    this.seats.free(ticket.bookingId, ticket.seat);
  }

  voidUnused(booking: Booking): void {
    for (const ticket of this.of(booking)) {
      if (ticket.status === 'valid') this.void(ticket);
    }
  }

  setStatus(code: string, status: Ticket['status']): void {
    this.store.write('UPDATE tickets SET status = ? WHERE code = ?', status, code);
  }
}
