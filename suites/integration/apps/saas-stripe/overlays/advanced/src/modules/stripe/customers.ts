// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A team's customer is stored before anything can be paid, so every event can be traced to its team by it.
import { insert, selectOne } from '../../platform/db.ts';
import type { Team } from '../teams/teams.ts';
import { stripe } from './client.ts';

export function customerOf(teamId: number): string | undefined {
  return selectOne<{ id: string }>('SELECT stripe_id AS id FROM stripe_customers WHERE team_id = ?', teamId)
    ?.id;
}

export function teamIdOf(customerId: string): number | undefined {
  return selectOne<{ id: number }>(
    'SELECT team_id AS id FROM stripe_customers WHERE stripe_id = ?',
    customerId,
  )?.id;
}

export async function ensureCustomer(team: Team, email: string): Promise<string> {
  const known = customerOf(team.id);
  if (known) return known;
  const { id } = await stripe().customers.create({ name: team.name, email });
  insert('stripe_customers', { team_id: team.id, stripe_id: id });
  return id;
}
