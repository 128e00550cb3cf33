import type { Booking } from '../domain/booking.ts';
import { chargesAtReturn, type Damage, type Inspection, type Readings } from '../domain/inspection.ts';
import type { Person } from '../domain/people.ts';
import { found, Problem } from '../domain/problem.ts';
import { Service } from './context.ts';

/** The car leaves, and the car comes back. */
export class HandoverService extends Service {
  /** Whether a customer who comes early gets the car is up to the desk. */
  collect(booking: Booking, inspector: Person, readings: Readings): Booking {
    const { deposits, people } = this.repositories;
    if (!people.licence(booking.customerId)?.isVerified) {
      throw new Problem('conflict', "Check the customer's licence first.");
    }
    return this.store.atomically(() => {
      const onHire = this.happened(booking, 'car_collected');
      if (!deposits.endPass(booking.id, 'used'))
        throw new Problem('conflict', 'This booking has no key pass.');
      this.#inspect(onHire, 'out', inspector, readings);
      return onHire;
    });
  }

  takeBack(booking: Booking, inspector: Person, readings: Readings, damage: readonly Damage[]): Booking {
    const { billing, inspections } = this.repositories;
    return this.store.atomically(() => {
      const returned = this.happened(booking, 'car_returned');
      const out = found(inspections.of(booking.id)[0], 'inspection');
      const back = this.#inspect(returned, 'in', inspector, readings);
      for (const charge of chargesAtReturn(returned, out, back, damage))
        billing.addCharge(booking.id, charge);
      return returned;
    });
  }

  #inspect(booking: Booking, stage: Inspection['stage'], inspector: Person, readings: Readings): Inspection {
    const { fleet, inspections } = this.repositories;
    const vehicle = found(fleet.vehicle(booking.plate), 'car');
    if (readings.odometerKm < vehicle.odometerKm) {
      throw new Problem('invalid', `The odometer was already at ${vehicle.odometerKm} km.`);
    }
    const inspection = { ...readings, stage, inspectorId: inspector.id, at: this.clock.now() };
    inspections.add(booking.id, inspection);
    fleet.save({ ...vehicle, odometerKm: readings.odometerKm });
    return inspection;
  }
}
