import { isDueForService, type Vehicle, type WorkshopVisit } from '../domain/fleet.ts';
import type { Money } from '../domain/money.ts';
import { type Period, requireBookable } from '../domain/period.ts';
import { found, Problem } from '../domain/problem.ts';
import { type Context, Service } from './context.ts';
import type { FleetService } from './fleet-service.ts';

export class WorkshopService extends Service {
  readonly #fleet: FleetService;

  constructor(context: Context, fleet: FleetService) {
    super(context);
    this.#fleet = fleet;
  }

  planned(): WorkshopVisit[] {
    return this.repositories.workshop.unfinished();
  }

  /** Cars that need a service and have no visit planned. */
  overdue(): Vehicle[] {
    const planned = new Set(this.planned().map(({ plate }) => plate));
    return this.#fleet
      .vehicles()
      .filter((vehicle) => isDueForService(vehicle) && !planned.has(vehicle.plate));
  }

  plan(plate: string, work: string, period: Period): WorkshopVisit {
    requireBookable(period, this.clock.now());
    if (!this.#fleet.isFree(this.#fleet.vehicle(plate), period)) {
      throw new Problem('conflict', 'The car is not free then.');
    }
    return this.repositories.workshop.add(plate, work, period);
  }

  finish(visitId: number, cost: Money, wasService: boolean): WorkshopVisit {
    const visit = found(
      this.planned().find(({ id }) => id === visitId),
      'workshop visit',
    );
    const vehicle = this.#fleet.vehicle(visit.plate);
    this.store.atomically(() => {
      this.repositories.workshop.finish(visitId, cost);
      if (wasService) this.repositories.fleet.save({ ...vehicle, servicedAtKm: vehicle.odometerKm });
    });
    return { ...visit, cost };
  }
}
