// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Store } from '../storage/store.ts';
import { BillingRepository } from './billing-repository.ts';
import { BookingRepository } from './booking-repository.ts';
import { DepositRepository } from './deposit-repository.ts';
import { FleetRepository } from './fleet-repository.ts';
import { HoldRepository } from './hold-repository.ts';
import { InspectionRepository } from './inspection-repository.ts';
import { PeopleRepository } from './people-repository.ts';
import { WorkshopRepository } from './workshop-repository.ts';

export interface Repositories {
  billing: BillingRepository;
  bookings: BookingRepository;
  deposits: DepositRepository;
  fleet: FleetRepository;
  holds: HoldRepository;
  inspections: InspectionRepository;
  people: PeopleRepository;
  workshop: WorkshopRepository;
}

export function createRepositories(store: Store): Repositories {
  return {
    billing: new BillingRepository(store),
    bookings: new BookingRepository(store),
    deposits: new DepositRepository(store),
    fleet: new FleetRepository(store),
    holds: new HoldRepository(store),
    inspections: new InspectionRepository(store),
    people: new PeopleRepository(store),
    workshop: new WorkshopRepository(store),
  };
}
