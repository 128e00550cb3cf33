import type { Vehicle } from './fleet.ts';
import { Money } from './money.ts';
import { isNewDriver, type Licence } from './people.ts';
import { daysIn, type Period } from './period.ts';

export const EXTRA_CODES = ['damage-waiver', 'child-seat', 'second-driver', 'unlimited-km'] as const;
export type ExtraCode = (typeof EXTRA_CODES)[number];

export interface Extra {
  name: string;
  perDay: Money;
  /** Further days are free. */
  chargedDays?: number;
}

export const EXTRAS: Readonly<Record<ExtraCode, Extra>> = {
  'damage-waiver': { name: 'Damage waiver', perDay: Money.fromFen(5000) },
  'child-seat': { name: 'Child seat', perDay: Money.fromFen(2500), chargedDays: 4 },
  'second-driver': { name: 'Second driver', perDay: Money.fromFen(1500), chargedDays: 7 },
  'unlimited-km': { name: 'Unlimited kilometres', perDay: Money.fromFen(4000) },
};

const LONG_HIRE_RATES = [
  { fromDays: 14, percent: 80 },
  { fromDays: 7, percent: 90 },
];
const NEW_DRIVER_DEPOSIT_PERCENT = 150;
const NO_SHOW_PERCENT = 15;

export interface Quote {
  days: number;
  rent: Money;
  deposit: Money;
}

function priceOfExtra(code: ExtraCode, days: number): Money {
  const { perDay, chargedDays = days } = EXTRAS[code];
  return perDay.times(Math.min(days, chargedDays));
}

export function quote(
  vehicle: Vehicle,
  period: Period,
  extras: readonly ExtraCode[],
  licence?: Licence,
): Quote {
  const days = daysIn(period);
  const percent = LONG_HIRE_RATES.find(({ fromDays }) => days >= fromDays)?.percent ?? 100;
  const car = vehicle.dailyRate.times(days).percent(percent);
  const isRisky = licence !== undefined && isNewDriver(licence, period.startsAt);
  return {
    days,
    rent: car.plus(Money.sum(extras.map((code) => priceOfExtra(code, days)))),
    deposit: isRisky ? vehicle.deposit.percent(NEW_DRIVER_DEPOSIT_PERCENT) : vehicle.deposit,
  };
}

export function noShowFee(rent: Money): Money {
  return rent.percent(NO_SHOW_PERCENT);
}
