import type { Inspection } from '../domain/inspection.ts';
import { Repository } from './repository.ts';

export class InspectionRepository extends Repository {
  add(bookingId: number, inspection: Inspection): void {
    this.store.insert('inspections', {
      booking_id: bookingId,
      stage: inspection.stage,
      odometer_km: inspection.odometerKm,
      fuel_eighths: inspection.fuelEighths,
      inspector_id: inspection.inspectorId,
      at: inspection.at,
    });
  }

  /** Oldest first. */
  of(bookingId: number): Inspection[] {
    const sql = `
      SELECT stage, odometer_km AS odometerKm, fuel_eighths AS fuelEighths, inspector_id AS inspectorId, at
      FROM inspections WHERE booking_id = ? ORDER BY stage DESC`;
    return this.store.select(sql, bookingId);
  }
}
