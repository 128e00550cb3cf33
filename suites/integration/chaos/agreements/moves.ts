// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What can happen to an account. The weights know only what makes sense next, and nothing of any bug.
import type { ChaosMove, ChaosStep } from 'paygym';
import { mayNeedRelease, mishapOptions } from '../mishaps.js';
import { COPIES } from '../requests.js';

type Phase = 'none' | 'offered' | 'signed';

/** How far the story would be, had every step worked. */
function phaseAfter(earlier: readonly ChaosStep[]): Phase {
  let phase: Phase = 'none';
  for (const { move } of earlier) {
    if (move === 'offer' && phase === 'none') phase = 'offered';
    else if (move === 'sign') phase = 'signed';
    else if (move === 'end' || move === 'unsign') phase = 'none';
  }
  return phase;
}

function byPhase(weights: Partial<Record<Phase, number>>): ChaosMove['weight'] {
  return (earlier) => weights[phaseAfter(earlier)] ?? 0;
}

function after(move: string, weight: ChaosMove['weight']): ChaosMove['weight'] {
  return (earlier) => (earlier.some((step) => step.move === move) ? weight(earlier) : 0);
}

/** Charges come from the jobs, which serve every account at once. So it is a run that meets a mishap. */
const SHARED: readonly ChaosMove[] = [
  {
    name: 'billing',
    isShared: true,
    weight: () => 3,
    options: {
      ...mishapOptions(0),
      // Healing has calm runs anyway. A hold stops a run at its first account, so it needs more tries than an error.
      mishap: { calm: 1, 'lost-reply': 3, error: 1.5, 'hold-reply': 3, 'hold-request': 3 },
      copies: COPIES,
      day: { today: 6, tomorrow: 1, 'next-month': 2 },
    },
  },
  { name: 'recover', isShared: true, weight: (earlier) => (mayNeedRelease(earlier) ? 0.7 : 0) },
  { name: 'kill', isShared: true, weight: (earlier) => (earlier.at(-1)?.move === 'billing' ? 3 : 0) },
];

export const AGREEMENT_MOVES: readonly ChaosMove[] = [
  { name: 'offer', weight: byPhase({ none: 4, offered: 0.5, signed: 0.3 }), options: { copies: COPIES } },
  {
    name: 'sign',
    weight: after('offer', byPhase({ none: 1, offered: 8, signed: 0.2 })),
    options: { link: { 'newest-link': 4, 'oldest-link': 1 } },
  },
  {
    name: 'notify',
    weight: after('sign', () => 3),
    options: { copies: COPIES, topic: { 'next-news': 3, 'latest-news': 1, 'old-news': 1 } },
  },
  { name: 'refresh', weight: after('offer', () => 1), options: { ...mishapOptions(50), copies: COPIES } },
  {
    name: 'wallet',
    weight: byPhase({ offered: 0.7, signed: 1.5 }),
    options: { outcome: { pending: 2, accepted: 1, declined: 2, paid: 1 } },
  },
  { name: 'decide', weight: after('wallet', () => 1.5), options: { result: { paid: 2, failed: 1 } } },
  { name: 'seats', weight: byPhase({ offered: 0.3, signed: 0.5 }) },
  {
    name: 'end',
    weight: byPhase({ offered: 0.6, signed: 1 }),
    options: { ...mishapOptions(40), copies: COPIES },
  },
  { name: 'unsign', weight: byPhase({ signed: 0.4 }) },
  { name: 'release', weight: (earlier) => (mayNeedRelease(earlier) ? 1.5 : 0) },
  ...SHARED,
];
