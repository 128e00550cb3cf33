// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The two sets of challenges, and the keys that a seed gives them.
import { Random, type Task } from 'paygym';
import type { Challenge } from './challenge.js';
import { CLASSIC_CHALLENGES } from './classic.js';
import { GENERATED_NAMES, generateChallenges } from './generated/index.js';

export type Difficulty = 'easy' | 'medium' | 'hard';

export interface ChallengeSet {
  id: string;
  title: string;
  /** The same for every seed. */
  entries: readonly { name: string; difficulty: Difficulty }[];
  itemClusters: Task['itemClusters'];
  /** On how many seeds `verify` proves the set. */
  seedsToVerify: number;
  make(seed: number, now: number): Omit<Challenge, 'key'>[];
}

export const CLASSIC: ChallengeSet = {
  id: 'checkout/classic',
  title: 'Deduce the Checkout Sessions behind thirty pages',
  entries: CLASSIC_CHALLENGES,
  itemClusters: 'fixed',
  seedsToVerify: 3,
  make: (_seed, now) => CLASSIC_CHALLENGES.map(({ name, params }) => ({ name, params: params(now) })),
};

export const GENERATED: ChallengeSet = {
  id: 'checkout/generated',
  title: 'Deduce the Checkout Sessions behind thirty freshly made pages',
  entries: GENERATED_NAMES.map((name) => ({ name, difficulty: name.split('-')[0] as Difficulty })),
  itemClusters: 'seeded',
  seedsToVerify: 5,
  make: generateChallenges,
};

/** No look-alike characters, since a key may be read off a screenshot. */
const KEY_ALPHABET = 'abcdefghjkmnpqrstuvwxyz';

/** In the order of their keys. Keys change with the seed, so a remembered answer file is worth nothing. */
export function challengesOf(set: ChallengeSet, seed: number, now: number): Challenge[] {
  return set
    .make(seed, now)
    .map(({ name, params }) => ({ name, params, key: new Random(set.id, seed, name).text(8, KEY_ALPHABET) }))
    .sort((first, second) => (first.key < second.key ? -1 : 1));
}
