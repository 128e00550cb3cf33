import type { Branch, Category, Vehicle } from '../domain/fleet.ts';
import { HOUR_MS, type Period, requireBookable, YEAR_MS } from '../domain/period.ts';
import { found, Problem } from '../domain/problem.ts';
import { type Quote, quote } from '../domain/tariff.ts';
import type { NewVehicle } from '../repositories/fleet-repository.ts';
import { Service } from './context.ts';

/** Time to clean a car between two hires. */
const TURNAROUND_MS = 2 * HOUR_MS;

export interface Search extends Period {
  branch?: string;
  category?: Category;
}

export interface Offer extends Quote {
  vehicle: Vehicle;
}

export class FleetService extends Service {
  branches(): Branch[] {
    return this.repositories.fleet.branches();
  }

  vehicles(): Vehicle[] {
    return this.repositories.fleet.inService();
  }

  vehicle(plate: string): Vehicle {
    return found(this.repositories.fleet.vehicle(plate), 'car');
  }

  add(vehicle: NewVehicle): Vehicle {
    const { fleet } = this.repositories;
    found(fleet.branch(vehicle.branchCode), 'branch');
    if (fleet.vehicle(vehicle.plate)) throw new Problem('conflict', 'This plate is already in the fleet.');
    fleet.addVehicle(vehicle);
    return this.vehicle(vehicle.plate);
  }

  /** Bookings that exist keep the prices that they were made at. */
  reprice(plate: string, prices: Pick<Vehicle, 'dailyRate' | 'deposit'>): Vehicle {
    return this.#save({ ...this.vehicle(plate), ...prices });
  }

  transfer(plate: string, branchCode: string): Vehicle {
    found(this.repositories.fleet.branch(branchCode), 'branch');
    return this.#save({ ...this.#unbooked(plate), branchCode });
  }

  retire(plate: string): Vehicle {
    return this.#save({ ...this.#unbooked(plate), isRetired: true });
  }

  isFree(vehicle: Vehicle, period: Period, exceptBookingId?: number): boolean {
    const { bookings, workshop } = this.repositories;
    const padded = { startsAt: period.startsAt - TURNAROUND_MS, endsAt: period.endsAt + TURNAROUND_MS };
    const rivals = bookings.claiming(vehicle.plate, padded).filter(({ id }) => id !== exceptBookingId);
    return !vehicle.isRetired && rivals.length === 0 && workshop.blocking(vehicle.plate, period).length === 0;
  }

  search(search: Search, customerId?: number): Offer[] {
    requireBookable(search, this.clock.now());
    const licence = customerId === undefined ? undefined : this.repositories.people.licence(customerId);
    return this.vehicles()
      .filter(({ branchCode }) => !search.branch || branchCode === search.branch)
      .filter(({ category }) => !search.category || category === search.category)
      .filter((vehicle) => this.isFree(vehicle, search))
      .map((vehicle) => ({ vehicle, ...quote(vehicle, search, [], licence) }));
  }

  #unbooked(plate: string): Vehicle {
    const always = { startsAt: 0, endsAt: this.clock.now() + 10 * YEAR_MS };
    if (this.repositories.bookings.claiming(plate, always).length > 0) {
      throw new Problem('conflict', 'This car still has bookings.');
    }
    return this.vehicle(plate);
  }

  #save(vehicle: Vehicle): Vehicle {
    this.repositories.fleet.save(vehicle);
    return vehicle;
  }
}
