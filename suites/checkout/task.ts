// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type FileTree, readTree, type Task } from 'paygym';
import { suitePath } from '../paths.js';
import type { Challenge } from './challenge.js';
import { EXAMPLE } from './classic.js';
import { checkChallenge } from './grading/check.js';
import { type CheckoutWorld, startCheckoutWorld } from './grading/world.js';
import { BRIEF, conventions, REQUIREMENT } from './instruction.js';
import { baselinesOf } from './proofs/baselines.js';
import { type ChallengeSet, challengesOf } from './sets.js';
import type { Venue } from './venue.js';
import { workspaceOf } from './workspace.js';

export function checkoutTask(set: ChallengeSet, venue: Venue): Task<CheckoutWorld> {
  const challenges = (seed: number): Challenge[] => challengesOf(set, seed, venue.now);
  const answered = async (seed: number, answerTo: (challenge: Challenge) => object): Promise<FileTree> =>
    workspaceOf(challenges(seed), await venue.priceIds(), answerTo);
  return {
    id: set.id,
    suite: 'checkout',
    itemClusters: set.itemClusters,
    title: set.title,
    brief: BRIEF,
    conventions: conventions(venue.clockNote),
    requirements: [REQUIREMENT],
    items: set.entries.map(({ name, difficulty }) => ({
      id: name,
      title: `The page of the challenge "${name}" is reproduced.`,
      requirement: REQUIREMENT.id,
      layer: 'integration',
      dimension: difficulty,
      severity: 'major',
      check: (check) => checkChallenge(check, name),
    })),
    assessesSafety: false,
    offersBrowser: true,
    sources: [suitePath('checkout')],
    seedsToVerify: set.seedsToVerify,
    verifiedOnOneSeed: ['mutants'],
    starter: (seed) => answered(seed, () => ({})),
    reference: (seed) => answered(seed, ({ params }) => params),
    docs: async () => (await readTree(suitePath('checkout/docs'))).files,
    mutants: [],
    seededMutants: async (seed) => (await import('./proofs/mutants.js')).mutantsOf(challenges(seed), venue),
    baselines: baselinesOf({ challenges, answered, now: venue.now }),
    async startPractice(seed) {
      const { serveChallenges } = await import('./server/practice.js');
      return serveChallenges([EXAMPLE, ...challenges(seed)], venue);
    },
    startWorld: (host) => startCheckoutWorld(host, set, venue),
  };
}
