// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What can happen to an order. The weights know only what makes sense next, and nothing of any bug.
import type { ChaosMove, ChaosStep } from 'paygym';
import { mayNeedRelease, mishapOptions } from '../mishaps.js';
import { SHARED_MOVES } from '../scene.js';

type Phase = 'new' | 'started' | 'paid' | 'reported';

/** How far the story would be, had every step worked. */
function phaseAfter(earlier: readonly ChaosStep[]): Phase {
  let phase: Phase = 'new';
  for (const { move } of earlier) {
    if (move === 'start' && phase === 'new') phase = 'started';
    else if (move === 'pay') phase = 'paid';
    else if ((move === 'notify' || move === 'refresh') && phase === 'paid') phase = 'reported';
  }
  return phase;
}

function byPhase(weights: Partial<Record<Phase, number>>): ChaosMove['weight'] {
  return (earlier) => weights[phaseAfter(earlier)] ?? 0;
}

const COPIES = { single: 3, twice: 1 };

export const ORDER_MOVES: readonly ChaosMove[] = [
  {
    name: 'start',
    weight: byPhase({ new: 1, started: 1.5, paid: 0.5, reported: 0.2 }),
    options: {
      ...mishapOptions(60),
      copies: { single: 8, twice: 1 },
      // At a till, the code of a buyer who goes on needs a password.
      buyer: { 'goes-on': 6, lingers: 2, 'pays-at-once': 2 },
    },
  },
  {
    name: 'pay',
    weight: byPhase({ started: 7, paid: 0.3, reported: 0.3 }),
    options: { page: { 'newest-page': 3, 'oldest-page': 1 } },
  },
  {
    name: 'notify',
    weight: byPhase({ started: 0.2, paid: 5, reported: 1.5 }),
    options: { ...mishapOptions(70), copies: COPIES, topic: { payment: 4, 'latest-news': 1 } },
  },
  {
    name: 'refresh',
    weight: byPhase({ started: 0.6, paid: 3, reported: 0.7 }),
    options: { ...mishapOptions(50), copies: COPIES },
  },
  {
    name: 'cancel',
    weight: byPhase({ started: 2.5, paid: 1, reported: 0.3 }),
    // Only a till can give up a payment and keep the order.
    options: { ...mishapOptions(35), copies: COPIES, what: { 'the-order': 1, 'the-payment': 1 } },
  },
  {
    name: 'refund',
    weight: byPhase({ paid: 0.2, reported: 5 }),
    options: { ...mishapOptions(25), copies: { single: 8, twice: 1 }, size: { part: 5, most: 4, all: 1.5 } },
  },
  {
    name: 'retry',
    weight: (earlier) => (earlier.some(({ move }) => move === 'refund') ? 3 : 0),
    options: mishapOptions(50),
  },
  { name: 'release', weight: (earlier) => (mayNeedRelease(earlier) ? 2 : 0) },
  { name: 'expire', weight: byPhase({ started: 0.3 }) },
  ...SHARED_MOVES,
];
