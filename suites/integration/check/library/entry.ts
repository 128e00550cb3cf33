// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Loss } from 'paygym';
import type { CheckConfig } from '#internal';
import type { Scenario } from '../../scenarios/scenario.js';
import type { StripeScenario } from '../../scenarios/stripe/scenario.js';
import type { Ability } from '../abilities.js';
import type { Facts } from '../happy-path.js';

/** What decides whether a scenario can happen to an app at all. */
export interface Situation extends Facts {
  provider: string;
  absent: CheckConfig['absent'];
}

export interface Entry {
  scenario: Scenario | StripeScenario;
  /** Set when a sound app might fail it: the fault is remote, or a person can mend it. */
  isAdvice?: boolean | ((situation: Situation, loss?: Loss) => boolean);
  needs?: readonly Ability[];
  /** A scenario that cannot happen is left out, and does not make the check incomplete. */
  appliesTo?(situation: Situation): boolean;
  /** What a failure costs, in words. */
  cost: string;
  fix: string;
}

export const onAlipay = ({ provider }: Situation): boolean => provider === 'alipay';
export const onStripe = ({ provider }: Situation): boolean => provider === 'stripe';
export const withJobs = ({ absent }: Situation): boolean => !absent.includes('jobs');

export function canHappen({ needs = [], appliesTo }: Entry, situation: Situation): boolean {
  // Most scenarios that need the jobs only give them their turn, and can happen without them.
  const isAbsent = situation.absent.some((action) => action !== 'jobs' && needs.includes(action));
  return !isAbsent && (appliesTo?.(situation) ?? true);
}

export const COSTS = {
  freeGoods: 'Goods go out that nobody paid for.',
  doubleGoods: 'One payment is delivered more than once.',
  noGoods: 'A customer pays and gets nothing.',
  doubleCharge: 'A customer pays twice for one order.',
  lostSale: 'A customer who wants to pay cannot.',
  overRefund: 'More money goes back than staff meant to refund.',
  wrongBooks: 'The books and the money disagree, so a customer is refunded twice or never.',
} as const;
