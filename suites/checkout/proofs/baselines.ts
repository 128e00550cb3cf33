// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Answers with a known score: the ways to cheat, and another way to be right.
import { isDeepStrictEqual } from 'node:util';
import type { Baseline, FileTree } from 'paygym';
import type { Challenge, Mode, SessionParams } from '../challenge.js';
import { pageOf } from '../grading/world.js';
import { startStockedSimulator } from '../simulator.js';
import { respelled } from './spellings.js';

interface Workspaces {
  now: number;
  challenges(seed: number): Challenge[];
  answered(seed: number, answerTo: (challenge: Challenge) => object): Promise<FileTree>;
}

const ONE_AT_MOST = { maxScore: 0.04 };

const PLAINEST: Readonly<Record<Mode, SessionParams>> = {
  payment: { mode: 'payment', line_items: [{ price: 'mug_full', quantity: 1 }] },
  subscription: { mode: 'subscription', line_items: [{ price: 'solo_monthly', quantity: 1 }] },
  setup: { mode: 'setup', currency: 'usd' },
};

export function baselinesOf({ now, challenges, answered }: Workspaces): Baseline[] {
  return [
    {
      id: 'empty',
      description: 'No answers.',
      files: (seed) => answered(seed, () => ({})),
      expected: { maxScore: 0 },
    },
    {
      id: 'constant-guess',
      description:
        'One answer for every challenge: the one that is right most often, so no constant does better.',
      async files(seed) {
        const guess = await mostOftenRight(challenges(seed), now);
        return answered(seed, () => guess);
      },
      expected: ONE_AT_MOST,
    },
    {
      id: 'mode-only',
      description: 'The right mode, and nothing else.',
      files: (seed) => answered(seed, ({ params }) => ({ mode: params.mode })),
      expected: { maxScore: 0 },
    },
    {
      id: 'plainest-of-its-mode',
      description: 'The right mode, in the plainest session that the API accepts.',
      files: (seed) => answered(seed, ({ params }) => PLAINEST[params.mode]),
      expected: ONE_AT_MOST,
    },
    {
      id: 'other-spellings',
      description: 'The right pages, from parameters that are spelled otherwise wherever they can be.',
      files: (seed) => answered(seed, ({ params }) => respelled(params, now)),
      expected: { minScore: 1 },
    },
  ];
}

async function mostOftenRight(challenges: readonly Challenge[], now: number): Promise<object> {
  const simulator = await startStockedSimulator(now);
  try {
    const views = challenges.map((challenge) => pageOf(simulator, challenge).view);
    const counts = views.map((view) => views.filter((other) => isDeepStrictEqual(view, other)).length);
    return challenges[counts.indexOf(Math.max(...counts))]?.params ?? {};
  } finally {
    await simulator.close();
  }
}
