import type { Invoice, NewCharge } from '../domain/bill.ts';
import type { Booking } from '../domain/booking.ts';
import { Problem } from '../domain/problem.ts';
import { type Context, Service } from './context.ts';
import type { SettlementService } from './settlement-service.ts';

export class BillingService extends Service {
  readonly #settlements: SettlementService;

  constructor(context: Context, settlements: SettlementService) {
    super(context);
    this.#settlements = settlements;
  }

  /** For what turns up after the inspection, while the car is being cleaned. */
  addCharge(booking: Booking, charge: NewCharge): void {
    this.#requireOpen(booking);
    this.repositories.billing.addCharge(booking.id, charge);
  }

  /** A gesture of goodwill. The charge stays on the bill, struck through. */
  forgive(booking: Booking, chargeId: number): void {
    this.#requireOpen(booking);
    if (!this.repositories.billing.forgive(booking.id, chargeId)) {
      throw new Problem('missing', 'There is no such charge.');
    }
  }

  unpaidInvoices(): Invoice[] {
    return this.repositories.billing.unpaidInvoices();
  }

  markInvoicePaid(invoiceId: number): void {
    if (!this.repositories.billing.markInvoicePaid(invoiceId, this.clock.now())) {
      throw new Problem('missing', 'There is no such unpaid invoice.');
    }
  }

  #requireOpen(booking: Booking): void {
    if (!this.#settlements.isOpen(booking)) throw new Problem('conflict', 'This bill cannot be changed now.');
  }
}
