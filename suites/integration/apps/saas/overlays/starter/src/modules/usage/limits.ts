import { today } from '../../platform/clock.ts';
import { monthStart } from '../../platform/days.ts';
import { execute, selectNumber } from '../../platform/db.ts';
import { Problem } from '../../platform/problem.ts';
import { entitlementOf } from '../periods/entitlement.ts';
import { PLANS } from '../subscriptions/plans.ts';

export type Resource = 'seats' | 'rotas' | 'alerts';
export type Usage = Record<Resource, { used: number; allowed: number }>;

export function usageOf(teamId: number): Usage {
  const { plan, seats } = entitlementOf(teamId);
  const members = selectNumber('SELECT count(*) FROM memberships WHERE team_id = ?', teamId);
  const rotas = selectNumber('SELECT count(*) FROM rotas WHERE team_id = ?', teamId);
  const alerts = selectNumber(
    'SELECT alerts FROM alert_counts WHERE team_id = ? AND month = ?',
    teamId,
    monthStart(today()),
  );
  return {
    seats: { used: members, allowed: seats },
    rotas: { used: rotas, allowed: PLANS[plan].rotas },
    alerts: { used: alerts, allowed: PLANS[plan].alertsPerMonth },
  };
}

/** A team that is over a limit keeps what it has, and cannot add more. */
export function requireRoom(teamId: number, resource: Resource): void {
  const { used, allowed } = usageOf(teamId)[resource];
  if (used >= allowed)
    throw new Problem(402, `The team's plan has no more ${resource}: its limit is ${allowed}.`);
}

export function countAlert(teamId: number): void {
  requireRoom(teamId, 'alerts');
  execute(
    `INSERT INTO alert_counts (team_id, month, alerts) VALUES (?, ?, 1)
     ON CONFLICT DO UPDATE SET alerts = alerts + 1`,
    teamId,
    monthStart(today()),
  );
}
