import type { Booking } from '../domain/booking.ts';
import { balanceOf, type DepositBalance } from '../domain/deposit.ts';
import { Money } from '../domain/money.ts';
import { DAY_MS, overlapMs } from '../domain/period.ts';
import { Service } from './context.ts';

const UTILISATION_WINDOW_MS = 30 * DAY_MS;

export interface VehicleReport {
  plate: string;
  model: string;
  hires: number;
  rent: Money;
  workshopCost: Money;
  /** The share of the last 30 days for which it was booked out. */
  utilisationPercent: number;
}

export class ReportService extends Service {
  vehicles(): VehicleReport[] {
    const { bookings, fleet, workshop } = this.repositories;
    const now = this.clock.now();
    const window = { startsAt: now - UTILISATION_WINDOW_MS, endsAt: now };
    const allHires = bookings.withStatus('on_hire', 'returned', 'closed');
    const allVisits = workshop.finished();
    return fleet.inService().map(({ plate, model }) => {
      const hires = allHires.filter((hire) => hire.plate === plate);
      const visits = allVisits.filter((visit) => visit.plate === plate);
      const outMs = hires.reduce((sum, hire) => sum + overlapMs(hire, window), 0);
      return {
        plate,
        model,
        hires: hires.length,
        rent: Money.sum(hires.map(({ rent }) => rent)),
        workshopCost: Money.sum(visits.flatMap(({ cost }) => cost ?? [])),
        utilisationPercent: Math.round((outMs / UTILISATION_WINDOW_MS) * 100),
      };
    });
  }

  /** One balance for each way of leaving a deposit. What remains is customers' money in the firm's care. */
  deposits(): DepositBalance[] {
    const entries = this.repositories.deposits.allEntries();
    const methods = [...new Set(entries.map(({ method }) => method))];
    return methods.map((method) => balanceOf(entries.filter((entry) => entry.method === method)));
  }

  overdueHires(): Booking[] {
    const now = this.clock.now();
    return this.repositories.bookings.withStatus('on_hire').filter(({ endsAt }) => endsAt < now);
  }
}
