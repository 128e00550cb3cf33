export type PlanId = 'free' | 'crew' | 'fleet';

export interface Plan {
  name: string;
  seatPriceFen: number;
  rotas: number;
  alertsPerMonth: number;
  escalates: boolean;
}

/** What a team has asked to be billed for. What it may use is its entitlement. */
export interface Subscription {
  plan: Exclude<PlanId, 'free'>;
  seats: number;
}

export const FREE_SEATS = 3;

export const PLANS: Readonly<Record<PlanId, Plan>> = {
  free: { name: 'Free', seatPriceFen: 0, rotas: 1, alertsPerMonth: 50, escalates: false },
  crew: { name: 'Crew', seatPriceFen: 1990, rotas: 5, alertsPerMonth: 2000, escalates: true },
  fleet: { name: 'Fleet', seatPriceFen: 4995, rotas: 50, alertsPerMonth: 50_000, escalates: true },
};

const SEATS_AT_FULL_PRICE = 10;
const VOLUME_DISCOUNT_PERCENT = 15;

/** Seats beyond the tenth are cheaper. The discount is rounded up, in the team's favour. */
export function monthlyPriceFen({ plan, seats }: Subscription): number {
  const { seatPriceFen } = PLANS[plan];
  const cheaperSeats = Math.max(seats - SEATS_AT_FULL_PRICE, 0);
  return seats * seatPriceFen - Math.ceil((cheaperSeats * seatPriceFen * VOLUME_DISCOUNT_PERCENT) / 100);
}
