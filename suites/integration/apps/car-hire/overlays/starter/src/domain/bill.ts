import { Money } from './money.ts';
import type { ExtraCode } from './tariff.ts';

/** The most that a customer with the damage waiver pays for all damage together. */
export const WAIVER_EXCESS = Money.fromFen(15_000);

export interface NewCharge {
  kind: 'fuel' | 'mileage' | 'late' | 'damage' | 'cleaning';
  description: string;
  amount: Money;
}

export interface Charge extends NewCharge {
  id: number;
  isForgiven: boolean;
}

export interface Bill {
  charges: readonly Charge[];
  coveredByWaiver: Money;
  total: Money;
}

export interface Invoice {
  id: number;
  reference: string;
  amount: Money;
  raisedAt: number;
  paidAt: number | undefined;
}

function totalOf(charges: readonly Charge[]): Money {
  return Money.sum(charges.map(({ amount }) => amount));
}

export function billFor(charges: readonly Charge[], extras: readonly ExtraCode[]): Bill {
  const standing = charges.filter(({ isForgiven }) => !isForgiven);
  const damage = totalOf(standing.filter(({ kind }) => kind === 'damage'));
  const coveredByWaiver = extras.includes('damage-waiver')
    ? damage.minus(damage.atMost(WAIVER_EXCESS))
    : Money.ZERO;
  return { charges, coveredByWaiver, total: totalOf(standing).minus(coveredByWaiver) };
}
