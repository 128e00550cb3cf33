import type { Branch, Category, Vehicle } from '../domain/fleet.ts';
import { Money } from '../domain/money.ts';
import { Repository } from './repository.ts';

export type NewVehicle = Omit<Vehicle, 'servicedAtKm' | 'isRetired'>;

interface VehicleRow {
  plate: string;
  model: string;
  category: Category;
  seats: number;
  branch_code: string;
  daily_rate_fen: number;
  deposit_fen: number;
  odometer_km: number;
  serviced_at_km: number;
  is_retired: number;
}

function toVehicle(row: VehicleRow): Vehicle {
  return {
    plate: row.plate,
    model: row.model,
    category: row.category,
    seats: row.seats,
    branchCode: row.branch_code,
    dailyRate: Money.fromFen(row.daily_rate_fen),
    deposit: Money.fromFen(row.deposit_fen),
    odometerKm: row.odometer_km,
    servicedAtKm: row.serviced_at_km,
    isRetired: row.is_retired === 1,
  };
}

export class FleetRepository extends Repository {
  addBranch(branch: Branch): void {
    this.store.insert('branches', { ...branch });
  }

  branches(): Branch[] {
    return this.store.select('SELECT * FROM branches ORDER BY name');
  }

  branch(code: string): Branch | undefined {
    return this.store.select<Branch>('SELECT * FROM branches WHERE code = ?', code)[0];
  }

  addVehicle(vehicle: NewVehicle): void {
    this.store.insert('vehicles', {
      plate: vehicle.plate,
      model: vehicle.model,
      category: vehicle.category,
      seats: vehicle.seats,
      branch_code: vehicle.branchCode,
      daily_rate_fen: vehicle.dailyRate.fen,
      deposit_fen: vehicle.deposit.fen,
      odometer_km: vehicle.odometerKm,
      serviced_at_km: vehicle.odometerKm,
    });
  }

  save(vehicle: Vehicle): void {
    this.store.change(
      `UPDATE vehicles SET branch_code = ?, daily_rate_fen = ?, deposit_fen = ?, odometer_km = ?,
         serviced_at_km = ?, is_retired = ? WHERE plate = ?`,
      vehicle.branchCode,
      vehicle.dailyRate.fen,
      vehicle.deposit.fen,
      vehicle.odometerKm,
      vehicle.servicedAtKm,
      Number(vehicle.isRetired),
      vehicle.plate,
    );
  }

  vehicle(plate: string): Vehicle | undefined {
    return this.store.select<VehicleRow>('SELECT * FROM vehicles WHERE plate = ?', plate).map(toVehicle)[0];
  }

  inService(): Vehicle[] {
    const sql = 'SELECT * FROM vehicles WHERE is_retired = 0 ORDER BY daily_rate_fen, plate';
    return this.store.select<VehicleRow>(sql).map(toVehicle);
  }
}
