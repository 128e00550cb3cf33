import { randomInt } from 'node:crypto';
import { type Bill, billFor, type Invoice } from '../domain/bill.ts';
import type { Booking, BookingEvent } from '../domain/booking.ts';
import type { DepositBalance, KeyPass } from '../domain/deposit.ts';
import type { Vehicle } from '../domain/fleet.ts';
import type { Inspection } from '../domain/inspection.ts';
import { Money } from '../domain/money.ts';
import { licenceObjection, type Person } from '../domain/people.ts';
import { localTime, type Period, requireBookable } from '../domain/period.ts';
import { found, Problem } from '../domain/problem.ts';
import { type ExtraCode, type Quote, quote } from '../domain/tariff.ts';
import { type Context, Service } from './context.ts';
import type { FleetService } from './fleet-service.ts';
import type { SettlementService } from './settlement-service.ts';

/** Without the letters and digits that are confused on the phone. */
const REFERENCE_LETTERS = 'ACDEFGHJKLMNPQRTUVWXY34679';

export interface BookingRequest extends Period {
  plate: string;
  extras: readonly ExtraCode[];
}

/** Everything about one booking, as routes and pages show it. */
export interface BookingFile extends Booking {
  vehicle: Vehicle;
  balance: DepositBalance;
  keyPasses: KeyPass[];
  inspections: Inspection[];
  bill: Bill;
  invoices: Invoice[];
  history: BookingEvent[];
}

function newReference(): string {
  const letters = Array.from({ length: 8 }, () => REFERENCE_LETTERS[randomInt(REFERENCE_LETTERS.length)]);
  return `KC${letters.join('')}`;
}

export class BookingService extends Service {
  readonly #fleet: FleetService;
  readonly #settlements: SettlementService;

  constructor(context: Context, fleet: FleetService, settlements: SettlementService) {
    super(context);
    this.#fleet = fleet;
    this.#settlements = settlements;
  }

  find(reference: string): Booking {
    return found(this.repositories.bookings.byReference(reference), 'booking');
  }

  /** Another customer's booking is answered like one that does not exist. */
  findFor(person: Person, reference: string): Booking {
    const booking = this.find(reference);
    const maySee = person.role === 'staff' || booking.customerId === person.id;
    return found(maySee ? booking : undefined, 'booking');
  }

  of(customer: Person): Booking[] {
    return this.repositories.bookings.ofCustomer(customer.id);
  }

  open(): Booking[] {
    return this.repositories.bookings.withStatus('reserved', 'secured', 'on_hire', 'returned');
  }

  file({ id }: Booking): BookingFile {
    const { billing, bookings, deposits, inspections } = this.repositories;
    const booking = bookings.get(id);
    return {
      ...booking,
      vehicle: this.#fleet.vehicle(booking.plate),
      balance: deposits.balance(id),
      keyPasses: deposits.passes(id),
      inspections: inspections.of(id),
      bill: billFor(billing.charges(id), booking.extras),
      invoices: billing.invoicesOf(id),
      history: bookings.history(id),
    };
  }

  reserve(customer: Person, request: BookingRequest): Booking {
    const createdAt = this.clock.now();
    requireBookable(request, createdAt);
    return this.store.atomically(() => {
      const { rent, deposit } = this.#quote(customer.id, request);
      const identity = { reference: newReference(), customerId: customer.id, createdAt };
      return this.repositories.bookings.add({ ...request, ...identity, rent, deposit });
    });
  }

  changeCar(booking: Booking, plate: string): Booking {
    return this.store.atomically(() => {
      const { rent, deposit } = this.#quote(booking.customerId, { ...booking, plate }, booking.id);
      this.repositories.bookings.saveTerms({ ...booking, plate, rent, deposit });
      return this.happened(booking, 'car_changed', plate);
    });
  }

  /** The further rent is paid at the desk. The deposit stays as it is. */
  extend(booking: Booking, endsAt: number): Booking {
    if (endsAt <= booking.endsAt) throw new Problem('invalid', 'The new end must be later than the old one.');
    requireBookable({ startsAt: booking.startsAt, endsAt }, booking.startsAt);
    return this.store.atomically(() => {
      const { rent } = this.#quote(booking.customerId, { ...booking, endsAt }, booking.id);
      this.repositories.bookings.saveTerms({ ...booking, endsAt, rent });
      return this.happened(booking, 'hire_extended', `until ${localTime(endsAt)}`);
    });
  }

  /** Free until the car is collected. */
  cancel(booking: Booking): Booking {
    return this.store.atomically(() => {
      const cancelled = this.happened(booking, 'customer_cancelled');
      const wasSecured = this.repositories.deposits.endPass(booking.id, 'void');
      if (wasSecured) this.#settlements.closeOut(cancelled, Money.ZERO, 'Cancellation');
      return cancelled;
    });
  }

  #quote(customerId: number, request: BookingRequest, ownId?: number): Quote {
    const vehicle = this.#fleet.vehicle(request.plate);
    const licence = this.repositories.people.licence(customerId);
    if (!licence) throw new Problem('conflict', 'Add your driving licence to your account first.');
    const objection = licenceObjection(licence, vehicle.category, request);
    if (objection) throw new Problem('conflict', objection);
    if (!this.#fleet.isFree(vehicle, request, ownId))
      throw new Problem('conflict', 'The car is not free then.');
    return quote(vehicle, request, request.extras, licence);
  }
}
