import type { NewCharge } from './bill.ts';
import type { Booking } from './booking.ts';
import { Money } from './money.ts';
import { daysIn, HOUR_MS } from './period.ts';

export const FULL_TANK_EIGHTHS = 8;

const PER_EIGHTH_OF_FUEL = Money.fromFen(5850);
const FREE_KM_PER_DAY = 250;
const PER_FURTHER_KM = Money.fromFen(115);
const LATE_GRACE_MS = HOUR_MS;
const PER_LATE_HOUR = Money.fromFen(4500);

export interface Readings {
  odometerKm: number;
  fuelEighths: number;
}

export interface Damage {
  description: string;
  repair: Money;
}

export interface Inspection extends Readings {
  stage: 'out' | 'in';
  inspectorId: number;
  at: number;
}

function fuelCharge(out: Readings, back: Readings): NewCharge {
  const missing = Math.max(0, out.fuelEighths - back.fuelEighths);
  return { kind: 'fuel', description: `${missing}/8 of a tank`, amount: PER_EIGHTH_OF_FUEL.times(missing) };
}

function mileageCharge(booking: Booking, out: Readings, back: Readings): NewCharge {
  const freeKm = booking.extras.includes('unlimited-km') ? Infinity : daysIn(booking) * FREE_KM_PER_DAY;
  const furtherKm = Math.max(0, back.odometerKm - out.odometerKm - freeKm);
  return {
    kind: 'mileage',
    description: `${furtherKm} km over the allowance`,
    amount: PER_FURTHER_KM.times(furtherKm),
  };
}

function lateCharge(booking: Booking, returnedAt: number): NewCharge {
  const lateMs = returnedAt - booking.endsAt;
  const hours = lateMs > LATE_GRACE_MS ? Math.ceil(lateMs / HOUR_MS) : 0;
  return { kind: 'late', description: `${hours} hours late`, amount: PER_LATE_HOUR.times(hours) };
}

export function chargesAtReturn(
  booking: Booking,
  out: Inspection,
  back: Inspection,
  damage: readonly Damage[],
): NewCharge[] {
  const repairs = damage.map(
    ({ description, repair }): NewCharge => ({ kind: 'damage', description, amount: repair }),
  );
  const charges = [
    fuelCharge(out, back),
    mileageCharge(booking, out, back),
    lateCharge(booking, back.at),
    ...repairs,
  ];
  return charges.filter(({ amount }) => !amount.isZero);
}
