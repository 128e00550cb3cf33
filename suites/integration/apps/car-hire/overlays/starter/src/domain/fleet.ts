import type { Money } from './money.ts';
import type { Period } from './period.ts';

export const CATEGORIES = ['city', 'saloon', 'suv', 'van', 'prestige'] as const;
export type Category = (typeof CATEGORIES)[number];

const SERVICE_INTERVAL_KM = 10_000;

export interface Branch {
  code: string;
  name: string;
  address: string;
  hours: string;
}

export interface Vehicle {
  plate: string;
  model: string;
  category: Category;
  seats: number;
  branchCode: string;
  dailyRate: Money;
  deposit: Money;
  odometerKm: number;
  servicedAtKm: number;
  isRetired: boolean;
}

export interface WorkshopVisit extends Period {
  id: number;
  plate: string;
  work: string;
  /** Known once the work is done. */
  cost: Money | undefined;
}

export function isDueForService(vehicle: Vehicle): boolean {
  return vehicle.odometerKm - vehicle.servicedAtKm >= SERVICE_INTERVAL_KM;
}
