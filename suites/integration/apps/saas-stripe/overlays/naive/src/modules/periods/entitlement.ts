// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { today } from '../../platform/clock.ts';
import type { Day } from '../../platform/days.ts';
import { FREE_SEATS, type PlanId } from '../subscriptions/plans.ts';
import { periodsOf } from './periods.ts';

export interface Entitlement {
  plan: PlanId;
  seats: number;
  /** The last day of the newest paid period, which may be over. */
  paidThrough: Day | null;
}

// Every alert needs this, and alerts come in storms.
const remembered = new Map<number, { day: Day; entitlement: Entitlement }>();

/** What the team may use today. */
export function entitlementOf(teamId: number): Entitlement {
  const day = today();
  const known = remembered.get(teamId);
  if (known?.day === day) return known.entitlement;

  const periods = periodsOf(teamId);
  const current = periods.find(({ firstDay, lastDay }) => firstDay <= day && day <= lastDay);
  const entitlement = {
    plan: current?.plan ?? 'free',
    seats: current?.seats ?? FREE_SEATS,
    paidThrough: periods.at(-1)?.lastDay ?? null,
  };
  remembered.set(teamId, { day, entitlement });
  return entitlement;
}

export function forgetEntitlement(teamId: number): void {
  remembered.delete(teamId);
}
