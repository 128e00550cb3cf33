// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What can happen to a deposit. The weights know only what makes sense next, and nothing of any bug.
import type { ChaosMove, ChaosStep } from 'paygym';
import { mayNeedRelease, mishapOptions } from '../mishaps.js';
import { COPIES } from '../requests.js';
import { SHARED_MOVES } from '../scene.js';

type Phase = 'new' | 'started' | 'frozen' | 'secured' | 'out' | 'back';

const NEXT: Readonly<Record<Phase, Readonly<Record<string, Phase>>>> = {
  new: { start: 'started' },
  started: { agree: 'frozen' },
  frozen: { notify: 'secured', refresh: 'secured' },
  secured: { collect: 'out' },
  out: { return: 'back' },
  back: {},
};

/** Weights by how far the story would be, had every step worked. */
function byPhase(weights: Partial<Record<Phase, number>>): ChaosMove['weight'] {
  return (earlier: readonly ChaosStep[]) =>
    weights[earlier.reduce<Phase>((phase, { move }) => NEXT[phase][move] ?? phase, 'new')] ?? 0;
}

const USUAL_LAPSE = byPhase({ started: 0.2, frozen: 0.2, secured: 0.3, out: 0.3, back: 0.4 });

/** What the gateway does by itself matters most while the app is in doubt about a call. */
function lapseWeight(earlier: readonly ChaosStep[]): number {
  const { mishap = 'calm' } = earlier.at(-1)?.choices ?? {};
  return USUAL_LAPSE(earlier) * (mishap === 'calm' ? 1 : 8);
}

function calling(calm: number): NonNullable<ChaosMove['options']> {
  return { ...mishapOptions(calm), copies: COPIES };
}

export const HOLD_MOVES: readonly ChaosMove[] = [
  {
    name: 'start',
    weight: byPhase({ new: 1, started: 0.6, frozen: 0.3, secured: 0.2 }),
    options: calling(85),
  },
  {
    name: 'agree',
    weight: byPhase({ started: 10, frozen: 0.1, secured: 0.1 }),
    options: { code: { 'newest-code': 3, 'oldest-code': 1 } },
  },
  {
    name: 'notify',
    weight: byPhase({ frozen: 8, secured: 0.8, out: 0.4, back: 0.6 }),
    options: { ...calling(90), topic: { freeze: 5, 'latest-news': 1 } },
  },
  {
    name: 'refresh',
    weight: byPhase({ started: 0.3, frozen: 2, secured: 0.3, out: 0.2, back: 0.2 }),
    options: calling(60),
  },
  {
    name: 'cancel',
    weight: byPhase({ started: 0.8, frozen: 0.6, secured: 1.2, out: 0.1 }),
    options: calling(35),
  },
  { name: 'collect', weight: byPhase({ frozen: 0.2, secured: 10 }), options: calling(90) },
  {
    name: 'deduct',
    weight: byPhase({ out: 6, back: 1.5 }),
    options: { ...calling(25), size: { part: 1, most: 1 } },
  },
  {
    name: 'retry',
    weight: (earlier) => (earlier.some(({ move }) => move === 'deduct') ? 3 : 0),
    options: mishapOptions(50),
  },
  {
    name: 'return',
    weight: byPhase({ out: 2.5 }),
    options: { bill: { 'no-bill': 1, 'small-bill': 2, 'large-bill': 1 } },
  },
  { name: 'settle', weight: byPhase({ back: 8 }), options: calling(25) },
  { name: 'lapse', weight: lapseWeight },
  { name: 'release', weight: (earlier) => (mayNeedRelease(earlier) ? 1.5 : 0) },
  ...SHARED_MOVES,
];
