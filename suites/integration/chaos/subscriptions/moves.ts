// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What can happen to a subscription. The weights know only what makes sense next, and nothing of any bug.
import type { ChaosMove, ChaosStep } from 'paygym';
import { mayNeedRelease, mishapOptions } from '../mishaps.js';
import { COPIES } from '../requests.js';
import { SHARED_MOVES } from '../scene.js';

type Phase = 'new' | 'started' | 'paid';

/** How far the story would be, had every step worked. */
function phaseAfter(earlier: readonly ChaosStep[]): Phase {
  if (earlier.some(({ move }) => move === 'pay')) return 'paid';
  return earlier.some(({ move }) => move === 'start' || move === 'double-click') ? 'started' : 'new';
}

function byPhase(weights: Partial<Record<Phase, number>>): ChaosMove['weight'] {
  return (earlier) => weights[phaseAfter(earlier)] ?? 0;
}

function calling(calm: number): NonNullable<ChaosMove['options']> {
  return { ...mishapOptions(calm), copies: COPIES };
}

export const SUBSCRIPTION_MOVES: readonly ChaosMove[] = [
  { name: 'start', weight: byPhase({ new: 3, started: 2.2, paid: 0.7 }), options: mishapOptions(70) },
  { name: 'double-click', weight: byPhase({ new: 1, started: 0.8, paid: 0.3 }) },
  {
    name: 'pay',
    weight: byPhase({ started: 6, paid: 1 }),
    options: { page: { 'newest-page': 2, 'oldest-page': 1, 'every-page': 2 } },
  },
  {
    name: 'notify',
    weight: byPhase({ paid: 4 }),
    options: { ...calling(60), topic: { payment: 2, 'latest-news': 2, 'old-news': 1 } },
  },
  { name: 'refresh', weight: byPhase({ started: 0.3, paid: 1.5 }), options: calling(50) },
  {
    name: 'seats',
    weight: byPhase({ started: 0.4, paid: 3 }),
    options: { ...calling(35), change: { more: 2, fewer: 1 } },
  },
  { name: 'cancel', weight: byPhase({ started: 0.4, paid: 1 }), options: calling(35) },
  { name: 'card', weight: byPhase({ paid: 0.8 }), options: { funds: { declines: 2, works: 1 } } },
  { name: 'end', weight: byPhase({ paid: 0.3 }) },
  { name: 'release', weight: (earlier) => (mayNeedRelease(earlier) ? 2 : 0) },
  { name: 'month', isShared: true, weight: () => 2 },
  ...SHARED_MOVES,
];
