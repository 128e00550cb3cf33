import type { ChaosGap, ChaosInvariant } from '../contract/chaos.js';
import type { Loss } from '../contract/grade.js';

export interface ChaosFinding {
  invariant: ChaosInvariant;
  /** The seed whose history first showed it. A replay has none. */
  seed?: number | undefined;
  /** The story, in plain words. */
  steps: string[];
  /** What was done after the last step. */
  healing: string;
  expected: string;
  happened: string;
  loss?: Loss | undefined;
  /** The value for `--replay`. */
  replay: string;
  /** How many steps the story had before it was shrunk. */
  stepsBefore: number;
  /** False for harm that was seen once, and did not happen again on a new boot. */
  isReproduced: boolean;
}

export interface ChaosResult {
  task: string;
  /** `nothing-found` never means safe. `no-evidence`: the app did not work well enough to be searched. */
  outcome: 'found' | 'nothing-found' | 'no-evidence';
  finding?: ChaosFinding;
  /** Why there is no evidence. */
  reason?: string;
  /** The first seed. Each history takes the next. A replay has none. */
  seed?: number;
  /** What a story is about, such as `order`. */
  subject: string;
  /** What was played to the end. Shrinking and confirming do not count. */
  tried: { histories: number; stories: number; steps: number; stepsByMove: Record<string, number> };
  /** The steps of a replay that did not apply. */
  skipped?: string[];
  /** The invariants that were checked. */
  checked: ChaosInvariant[];
  notRun: ChaosGap[];
  /** Histories that decided nothing: the app failed midway, or what looked wrong came right in a patient replay. */
  inconclusive: { seed: number; reason: string }[];
  /** From the start, boot included, until the finding was first seen or the search ended. */
  searchMs: number;
  durationMs: number;
}
