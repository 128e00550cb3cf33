// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What can happen to something that is sold to agents. The weights know nothing of any bug.
import type { ChaosMove, ChaosStep } from 'paygym';
import { mayNeedRelease, mishapOptions } from '../mishaps.js';
import { COPIES } from '../requests.js';
import { SHARED_MOVES } from '../scene.js';

function hasBuyer(earlier: readonly ChaosStep[]): boolean {
  return earlier.some(({ move }) => move === 'pay');
}

export const AGENT_MOVES: readonly ChaosMove[] = [
  { name: 'pay', weight: () => 2 },
  {
    name: 'present',
    weight: (earlier) => (hasBuyer(earlier) ? 6 : 0),
    options: { ...mishapOptions(30), copies: COPIES, agent: { 'newest-agent': 3, 'oldest-agent': 1 } },
  },
  { name: 'reprice', weight: (earlier) => (hasBuyer(earlier) ? 0.5 : 0) },
  { name: 'release', weight: (earlier) => (mayNeedRelease(earlier) ? 2 : 0) },
  ...SHARED_MOVES,
];
