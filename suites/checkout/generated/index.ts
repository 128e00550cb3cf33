// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Fresh challenges from a seed, in three grades of difficulty.
import { Random } from 'paygym';
import type { Challenge, Mode } from '../challenge.js';
import { sample } from './draws.js';
import { drawSession } from './session.js';

const GRADES = [
  { name: 'easy', fewestFeatures: 1, mostFeatures: 2 },
  { name: 'medium', fewestFeatures: 3, mostFeatures: 5 },
  { name: 'hard', fewestFeatures: 6, mostFeatures: 9 },
] as const;

/** The modes of one grade. They are shuffled, so that a name does not tell the mode. */
const MODES: readonly Mode[] = [
  ...Array<Mode>(5).fill('payment'),
  ...Array<Mode>(4).fill('subscription'),
  'setup',
];
const MOST_DRAWS = 100;

function nameOf(grade: string, index: number): string {
  return `${grade}-${String(index + 1).padStart(2, '0')}`;
}

export const GENERATED_NAMES: readonly string[] = GRADES.flatMap((grade) =>
  MODES.map((_, index) => nameOf(grade.name, index)),
);

/** One for each name. No two have the same mode and features, so no answer passes two. */
export function generateChallenges(seed: number, now: number): Omit<Challenge, 'key'>[] {
  const random = new Random('checkout/generated', seed);
  const outlines = new Set<string>();
  return GRADES.flatMap((grade) =>
    sample(random, MODES, MODES.length).map((mode, index) => {
      const name = nameOf(grade.name, index);
      for (let draw = 0; draw < MOST_DRAWS; draw++) {
        const featureCount = random.integer(grade.fewestFeatures, grade.mostFeatures);
        const { params, features } = drawSession(random, now, mode, featureCount);
        const outline = [mode, ...features].join();
        if (outlines.has(outline)) continue;
        outlines.add(outline);
        return { name, params };
      }
      throw new Error(`Seed ${seed} gave no new page for ${name} in ${MOST_DRAWS} draws.`);
    }),
  );
}
