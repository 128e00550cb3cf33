import type { Category } from './fleet.ts';
import { type Period, YEAR_MS } from './period.ts';

const NEW_DRIVER_MS = 2 * YEAR_MS;
const EXPERIENCED_ONLY: readonly Category[] = ['van', 'prestige'];

export interface Person {
  id: number;
  email: string;
  name: string;
  role: 'customer' | 'staff';
}

export interface Licence {
  number: string;
  issuedAt: number;
  expiresAt: number;
  /** Staff have seen the card itself. */
  isVerified: boolean;
}

export function isNewDriver(licence: Licence, at: number): boolean {
  return at - licence.issuedAt < NEW_DRIVER_MS;
}

/** Why this licence does not do for this hire, if it does not. */
export function licenceObjection(licence: Licence, category: Category, period: Period): string | undefined {
  if (licence.expiresAt < period.endsAt) return 'The licence expires before the hire ends.';
  if (isNewDriver(licence, period.startsAt) && EXPERIENCED_ONLY.includes(category)) {
    return `A ${category} needs a licence that is two years old.`;
  }
  return undefined;
}
